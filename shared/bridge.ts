import type { AppEvent } from './contract/index.ts';
import type { Reply } from './failure.ts';

/** How the renderer reaches the API: the preload in Electron, a WebSocket under `serve`. */
export interface Bridge {
  call(name: string, input: unknown): Promise<Reply>;
  /** The same reply as JSON text, in Electron only. An object is copied into the page field by field, which is slow. */
  callForText?(name: string, input: unknown): Promise<string>;
  onEvent(listener: (event: AppEvent) => void): () => void;
  /** Absent in a browser, where files are named by their path on the server. */
  desktop?: Desktop;
}

export const SOCKET_PATH = '/api/socket';
/** The token follows this, as the name of a protocol: the only header that a page may set on a WebSocket. */
export const TOKEN_PROTOCOL = 'token.';
/** A call goes the other way, as `ID NAME JSON`. */
export type FromSocket = { id: number; reply: Reply } | { event: AppEvent };

/** The native menu and the operating system ask the window for these. */
export type DesktopRequest = { type: 'open'; path: string } | { type: 'command'; id: string };

export const FILE_PURPOSES = ['store', 'import', 'hermes', 'models'] as const;
export type FilePurpose = (typeof FILE_PURPOSES)[number];

interface Desktop {
  /** Null if the user cancels. */
  chooseFile(purpose: FilePurpose): Promise<string | null>;
  chooseSavePath(suggestedName: string): Promise<string | null>;
  /** The path of a dropped `File`. */
  pathOf(file: unknown): string;
  copy(text: string): Promise<void>;
  onRequest(listener: (request: DesktopRequest) => void): () => void;
}
