import { FileUp, Grid3x3 } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { FileButton } from "../shared/file-button.js";
import { readFileText, useFileDrop } from "../shared/file-drop.js";
import icon from "../shared/icon.svg";
import { editorLink, linkedBoard, linkedQuery } from "../shared/links.js";
import { supplyMissingEnds } from "../shared/missing-ends.js";
import { MAP_FILE } from "./examples.js";
import { useTabs } from "./tabs.js";

interface Props {
  /** The board that was last created from this page. */
  readonly createdId: string | null;
  readonly apiKey: string;
  readonly keyRefused: boolean;
  readonly onKey: (key: string) => void;
}

export function Toolbar({ createdId, apiKey, keyRefused, onKey }: Props): ReactNode {
  const tabs = useTabs();
  const [note, setNote] = useState("");

  const openLinkedQuery = useEffectEvent(() => {
    const query = linkedQuery();
    if (tabs === null || query === null) return;
    tabs.open({ query });
    history.replaceState(null, "", location.pathname + location.search);
  });
  const loaded = tabs !== null;
  useEffect(() => openLinkedQuery(), [loaded]);

  const fillInId = useEffectEvent(() => {
    if (createdId !== null && tabs?.declares("id")) tabs.setVariables({ id: createdId });
  });
  useEffect(() => fillInId(), [createdId]);

  async function putInGrid(file: File): Promise<void> {
    if (tabs === null) return;
    const grid = await readFileText(file);
    if (!tabs.declares("grid")) tabs.open(MAP_FILE);
    const { start = null, target = null } = supplyMissingEnds(grid);
    tabs.setVariables({ ...(tabs.declares("start") && { start }), ...(tabs.declares("target") && { target }), grid });
    setNote(`${file.name} is in $grid`);
  }
  const load = (file: File): void => void putInGrid(file).catch((error: Error) => setNote(error.message));
  useFileDrop(load);

  const boardId = createdId ?? linkedBoard();
  return (
    <div className="toolbar">
      <img src={icon} alt="" width={22} height={22} />
      <h1>Pathboard</h1>
      <a href={editorLink(boardId)}>
        <Grid3x3 size={14} /> {boardId === null ? "Open the editor" : `Board ${boardId} in the editor`}
      </a>
      <FileButton onFile={load}>
        <FileUp size={14} /> Load a file
      </FileButton>
      <input
        type="password"
        aria-label="API key"
        placeholder="API key"
        autoComplete="off"
        aria-invalid={keyRefused}
        defaultValue={apiKey}
        onBlur={(event) => onKey(event.currentTarget.value.trim())}
        onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      />
      {keyRefused ? (
        <span role="alert">{apiKey === "" ? "This service needs a key" : "That key was refused"}</span>
      ) : (
        <span aria-live="polite">{note}</span>
      )}
    </div>
  );
}
