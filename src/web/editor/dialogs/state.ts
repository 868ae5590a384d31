import { create } from "zustand";

export type Dialog =
  | { readonly kind: "new" | "export" | "boards" | "key" | "help" }
  /** With pasted text or dropped files, it opens on their preview. */
  | { readonly kind: "import"; readonly text?: string; readonly files?: readonly File[] };

export const useDialog = create<{ readonly dialog: Dialog | null }>(() => ({ dialog: null }));

export function showDialog(dialog: Dialog | null): void {
  useDialog.setState({ dialog });
}
