import type { LucideIcon } from 'lucide-react';
import { type ComponentType, createContext, use } from 'react';
import type { Version } from '../../shared/facts.ts';
import type { Command } from './commands.ts';
import type { ViewParams } from './session.ts';

export interface ViewBadge {
  /** A count of zero shows nothing. */
  text: number | string;
  tone?: 'warning' | 'danger';
}

export interface View {
  /** For `goTo(id)`. The command `view.<id>` is made for it. */
  id: string;
  title: string;
  icon: LucideIcon;
  /** Its place in the sidebar. Without one it is reached only by `goTo` and the palette. */
  section?: 'memory' | 'agent' | 'footer';
  /** The letter that follows `g` to go there. */
  key?: string;
  /** It is shown only with a readable store, which `useOpenStore` gives, and starts afresh for each store. */
  needsStore?: boolean;
  /** It needs no store, yet while the sample is open it reaches nothing else. */
  keepsToSample?: boolean;
  useBadge?(): ViewBadge | null;
  Component: ComponentType<{ params: ViewParams }>;
}

export interface TextEdit {
  store: string;
  factId: number;
  kind: 'changed' | 'corrected';
  before: string;
  after: string;
}

/** What a folder of features/ adds to the window. */
export interface Feature {
  views?: View[];
  /** The top of the sidebar. */
  SidebarHeader?: ComponentType;
  /** Above every view. Render a `Banner`, or nothing. */
  Banner?: ComponentType;
  /** Always mounted, for dialogs. */
  Overlay?: ComponentType;
  /** After a version's source in the timeline. */
  SourceLink?: ComponentType<{ store: string; version: Version }>;
  /** The user gave a fact new text. */
  afterEdit?(edit: TextEdit): void;
  /** Commands that work in every view. A view adds its own with `useCommands`. */
  useCommands?(): Command[];
}

export const Features = createContext<Feature[]>([]);

export const useFeatures = (): Feature[] => use(Features);

export const useViews = (): View[] => useFeatures().flatMap((feature) => feature.views ?? []);
