// The parts of the tool bar that depend on the view.
import { CircleDot, Flag, type LucideIcon } from "lucide-react";
import { redo, undo } from "../model/history.js";
import { type Tool, useEditor } from "../model/state.js";

export type ToolEntry = readonly [tool: Tool, label: string, icon: LucideIcon];

const END_TOOLS: readonly ToolEntry[] = [
  ["start", "Start", CircleDot],
  ["target", "Target", Flag],
];

/** The two tools that say where to go from and to. */
export function useEndTools(): readonly ToolEntry[] {
  return END_TOOLS;
}

export function useHistory(): Record<"canUndo" | "canRedo", boolean> & Record<"undo" | "redo", () => void> {
  const canUndo = useEditor((state) => state.past.length > 0);
  const canRedo = useEditor((state) => state.future.length > 0);
  return { canUndo, canRedo, undo, redo };
}
