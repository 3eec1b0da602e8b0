/** Numbers the few names that many facts share, such as categories. */
export class Labels {
  readonly names: string[] = [];
  readonly #ids = new Map<string, number>();

  idOf(name: string): number {
    const id = this.#ids.get(name) ?? this.names.push(name) - 1;
    this.#ids.set(name, id);
    return id;
  }
}
