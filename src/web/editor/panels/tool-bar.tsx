import { BrickWall, CircleDot, Eraser, Flag, Hand, Mountain, Redo2, Undo2, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { DraftInput, IconButton } from "../controls.js";
import { redo, undo } from "../model/history.js";
import { useEditor, type Tool } from "../model/state.js";
import { useShortcuts } from "../shortcuts.js";

const TOOLS: readonly [tool: Tool, label: string, icon: LucideIcon][] = [
  ["wall", "Wall", BrickWall],
  ["erase", "Erase", Eraser],
  ["terrain", "Terrain", Mountain],
  ["start", "Start", CircleDot],
  ["target", "Target", Flag],
  ["pan", "Pan", Hand],
];

const choose = (tool: Tool) => (): void => useEditor.setState({ tool });

export function ToolBar(): ReactNode {
  const chosen = useEditor((state) => state.tool);
  const terrainCost = useEditor((state) => state.terrainCost);
  const canUndo = useEditor((state) => state.past.length > 0);
  const canRedo = useEditor((state) => state.future.length > 0);
  useShortcuts({
    ...Object.fromEntries(TOOLS.map(([tool], index) => [index + 1, choose(tool)])),
    "ctrl+z": undo,
    "ctrl+shift+z": redo,
    "ctrl+y": redo,
  });
  return (
    <div className="tool-bar">
      <div className="segments" role="group" aria-label="Tool">
        {TOOLS.map(([tool, label, icon], index) => (
          <IconButton
            key={tool}
            {...{ icon, label }}
            labelled
            keys={String(index + 1)}
            aria-pressed={tool === chosen}
            onClick={choose(tool)}
          />
        ))}
      </div>
      {chosen === "terrain" && (
        <label className="terrain-cost">
          Cost
          <DraftInput
            type="number"
            required
            min={0.01}
            max={1000}
            step={0.01}
            value={String(terrainCost)}
            onCommit={(cost) => useEditor.setState({ terrainCost: Number(cost) })}
          />
        </label>
      )}
      <div className="history">
        <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" keys="Ctrl+Shift+Z" disabled={!canRedo} onClick={redo} />
      </div>
    </div>
  );
}
