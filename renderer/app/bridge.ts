import type { Bridge } from '../../shared/bridge.ts';
import { socketBridge } from './socket-bridge.ts';

declare global {
  interface Window {
    /** Set by the preload, in Electron only. */
    palimpsest?: Bridge;
  }
}

export const bridge: Bridge = window.palimpsest ?? socketBridge();
