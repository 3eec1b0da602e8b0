/** Every IPC channel. The first four are asked by the window; the last two are sent to it. */
export const CHANNELS = {
  call: 'api:call',
  chooseFile: 'desktop:choose-file',
  chooseSavePath: 'desktop:choose-save-path',
  copy: 'desktop:copy',
  event: 'api:event',
  request: 'desktop:request',
} as const;
