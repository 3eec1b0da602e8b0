import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { StoreInfo } from '../../../shared/contract/stores.ts';
import { ExportDialog } from './export-dialog.tsx';
import { ImportFlow } from './import-flow.tsx';
import { useDrop } from './picked-file.ts';

const IMPORTABLE = /\.(json|csv|tsv|md|markdown|txt)$/i;

type Open = { kind: 'import'; dropped?: File } | { kind: 'export'; info: StoreInfo } | null;

const useDialog = create<{ open: Open }>(() => ({ open: null }));

const close = (): void => useDialog.setState({ open: null });
export const openImport = (dropped?: File): void => useDialog.setState({ open: { kind: 'import', dropped } });
export const openExport = (info: StoreInfo): void => useDialog.setState({ open: { kind: 'export', info } });

export function TransferDialogs(): ReactNode {
  const open = useDialog((state) => state.open);
  // Any other file is left for the shell, which opens it as a store.
  useDrop(openImport, ({ name }) => IMPORTABLE.test(name) && !document.querySelector('[role=dialog]'));
  if (open?.kind === 'export') return <ExportDialog info={open.info} onClose={close} />;
  return open && <ImportFlow dropped={open.dropped} onClose={close} />;
}
