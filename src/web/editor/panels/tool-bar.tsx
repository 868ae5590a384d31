import {
  ArrowBigRightDash,
  ArrowUp,
  BrickWall,
  Ellipsis,
  Eraser,
  Hand,
  Mountain,
  Redo2,
  SeparatorVertical,
  Spline,
  Undo2,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Board } from "../../../core/board/board.js";
import { type Direction, MOVE_DIRECTIONS } from "../../../core/graph/movement.js";
import { Checkbox, IconButton, NumberField } from "../controls.js";
import { DIRECTION_NAMES } from "../model/names.js";
import { COST_RANGE } from "../model/numbers.js";
import { chosenDirections, type Tool, useEditor } from "../model/state.js";
import { useShortcuts } from "../shortcuts.js";
import { type ToolEntry, useEndTools, useHistory } from "./use-tools.js";

const PAINT_TOOLS: readonly ToolEntry[] = [
  ["wall", "Wall", BrickWall],
  ["erase", "Erase", Eraser],
  ["terrain", "Terrain", Mountain],
];
const RULE_TOOLS: readonly ToolEntry[] = [
  ["oneWay", "One-way", ArrowBigRightDash],
  ["thinWall", "Thin wall", SeparatorVertical],
  ["link", "Link", Spline],
];
const CLOCKWISE = Object.keys(DIRECTION_NAMES) as Direction[];

const choose = (tool: Tool) => (): void => useEditor.setState({ tool, linkStart: null });

export function ToolBar({ board }: { board: Board }): ReactNode {
  const chosen = useEditor((state) => state.tool);
  const { canUndo, canRedo, undo, redo } = useHistory();
  const basicTools: ToolEntry[] = [...PAINT_TOOLS, ...useEndTools(), ["pan", "Pan", Hand]];
  const tools = [...basicTools, ...RULE_TOOLS];
  const [isOpen, setOpen] = useState(false);
  const usesRuleTool = RULE_TOOLS.some(([tool]) => tool === chosen);
  if (usesRuleTool && !isOpen) setOpen(true);
  useShortcuts({
    ...Object.fromEntries(tools.map(([tool], index) => [index + 1, choose(tool)])),
    escape: choose(chosen),
    "ctrl+z": undo,
    "ctrl+shift+z": redo,
    "ctrl+y": redo,
  });
  const toButton = (entry: ToolEntry): ReactNode => {
    const [tool, label, icon] = entry;
    const keys = String(tools.indexOf(entry) + 1);
    return (
      <IconButton
        key={tool}
        {...{ icon, label, keys }}
        labelled
        aria-pressed={tool === chosen}
        onClick={choose(tool)}
      />
    );
  };
  const toggleMore = (): void => {
    if (usesRuleTool) choose("wall")();
    setOpen(!isOpen);
  };
  return (
    <div className="tool-bar">
      <div className="segments" role="group" aria-label="Tool">
        {basicTools.map(toButton)}
        <IconButton icon={Ellipsis} label="More tools" aria-expanded={isOpen} onClick={toggleMore} />
      </div>
      <div className="history">
        <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" aria-disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" keys="Ctrl+Shift+Z" aria-disabled={!canRedo} onClick={redo} />
      </div>
      {isOpen && (
        <div className="segments more-tools" role="group" aria-label="Tools for rules">
          {RULE_TOOLS.map(toButton)}
        </div>
      )}
      <div className="tool-options">
        {chosen === "terrain" && <TerrainOptions />}
        {chosen === "oneWay" && <OneWayOptions board={board} />}
        {chosen === "thinWall" && <p className="hint">Click or drag on the lines between squares.</p>}
        {chosen === "link" && <LinkOptions />}
      </div>
    </div>
  );
}

function TerrainOptions(): ReactNode {
  const cost = useEditor((state) => state.terrainCost);
  return (
    <NumberField
      label="Cost"
      value={cost}
      range={COST_RANGE}
      onCommit={(terrainCost) => useEditor.setState({ terrainCost })}
    />
  );
}

function OneWayOptions({ board: { movement } }: { board: Board }): ReactNode {
  const exits = useEditor((state) => state.exits);
  const entries = useEditor((state) => state.entries);
  const chosen = chosenDirections({ exits, entries }, movement);
  const directions = CLOCKWISE.filter((direction) => MOVE_DIRECTIONS[movement].includes(direction));
  if (directions.length === 0) return <p className="hint">Jumps have no direction. Choose another movement first.</p>;
  const toggle = (side: "exits" | "entries", direction: Direction): void => {
    const old = { exits: exits ?? chosen.exits, entries }[side];
    useEditor.setState({
      [side]: old.includes(direction) ? old.filter((other) => other !== direction) : [...old, direction],
    });
  };
  return (["exits", "entries"] as const).map((side) => (
    <div key={side} className="directions" role="group" aria-labelledby={side}>
      <span id={side} title={`The moves that may ${side === "exits" ? "leave" : "enter"} the square`}>
        {side === "exits" ? "Exits" : "Entries"}
      </span>
      <div className="segments">
        {directions.map((direction) => (
          <button
            key={direction}
            type="button"
            className="quiet"
            aria-label={DIRECTION_NAMES[direction]}
            aria-pressed={chosen[side].includes(direction)}
            onClick={() => toggle(side, direction)}
          >
            <ArrowUp size={16} style={{ rotate: `${45 * CLOCKWISE.indexOf(direction)}deg` }} />
          </button>
        ))}
      </div>
    </div>
  ));
}

function LinkOptions(): ReactNode {
  const cost = useEditor((state) => state.linkCost);
  const isOneWay = useEditor((state) => state.isLinkOneWay);
  const hasStart = useEditor((state) => state.linkStart !== null);
  return (
    <>
      <NumberField
        label="Link cost"
        value={cost}
        range={COST_RANGE}
        onCommit={(linkCost) => useEditor.setState({ linkCost })}
      />
      <Checkbox
        label="One-way link"
        checked={isOneWay}
        onChange={(isLinkOneWay) => useEditor.setState({ isLinkOneWay })}
      />
      <p className="hint link-hint" aria-live="polite">
        {hasStart ? "Choose its other end." : "Choose its first end."}
      </p>
    </>
  );
}
