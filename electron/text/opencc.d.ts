declare module 'opencc-js/dict/*' {
  /** `from to|from to|…` */
  const table: string;
  export default table;
}
