// The parts of the tool bar that depend on the view.
import { Bot, BotOff, CircleDot, Flag, type LucideIcon } from "lucide-react";
import { revertAgents } from "../agents/edits.js";
import { type UndoStep, useAgents } from "../agents/state.js";
import { redo, undo } from "../model/history.js";
import { type Tool, useEditor } from "../model/state.js";

export type ToolEntry = readonly [tool: Tool, label: string, icon: LucideIcon];

const END_TOOLS: readonly ToolEntry[] = [
  ["start", "Start", CircleDot],
  ["target", "Target", Flag],
];
const AGENT_TOOLS: readonly ToolEntry[] = [
  ["agent", "Agent", Bot],
  ["removeAgent", "Remove", BotOff],
];

/** The two tools that say where to go from and to. */
export function useEndTools(): readonly ToolEntry[] {
  return useEditor((state) => (state.view === "agents" ? AGENT_TOOLS : END_TOOLS));
}

function lastAgentStep(stack: "past" | "future"): UndoStep | undefined {
  return useEditor.getState().view === "agents" ? useAgents.getState()[stack].at(-1) : undefined;
}

function undoNewest(): void {
  const step = lastAgentStep("past");
  if (step && step.depth >= useEditor.getState().past.length) revertAgents("past", "future");
  else undo();
}

function redoOldest(): void {
  const [step, { past, future }] = [lastAgentStep("future"), useEditor.getState()];
  if (step && (step.depth <= past.length || future.length === 0)) revertAgents("future", "past");
  else redo();
}

function useCanRevert(stack: "past" | "future"): boolean {
  const hasAgentStep = useAgents((state) => state[stack].length > 0);
  return useEditor((state) => state[stack].length > 0 || (hasAgentStep && state.view === "agents"));
}

/** In the Agents view, changes to the agents and to the board are undone in the order in which they were made. */
export function useHistory(): Record<"canUndo" | "canRedo", boolean> & Record<"undo" | "redo", () => void> {
  return { canUndo: useCanRevert("past"), canRedo: useCanRevert("future"), undo: undoNewest, redo: redoOldest };
}
