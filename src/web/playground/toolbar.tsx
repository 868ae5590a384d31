import { FileUp, Grid3x3 } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { FileButton, useFileDrop } from "../shared/files.js";
import icon from "../shared/icon.svg";
import { editorLink, linkedQuery } from "../shared/links.js";
import { MAP_FILE } from "./examples.js";
import type { LatestBoard } from "./latest-board.js";
import { useClearedRefusals, useTabs } from "./tabs.js";

/** The tab for a board's JSON, which has rules and a legend as well as a grid. */
const BOARD_FILE = {
  query: `mutation BoardFile($board: NewBoard!) {
  createBoard(board: $board, waitMs: 10000) {
    id
    state
    steps
    cost
    text
  }
}
`,
};

interface Props {
  readonly latest: LatestBoard;
  readonly apiKey: string;
  readonly keyRefused: boolean;
  readonly onKey: (key: string) => void;
}

export function Toolbar({ latest, apiKey, keyRefused, onKey }: Props): ReactNode {
  const tabs = useTabs();
  const [note, setNote] = useState("");
  useClearedRefusals(apiKey !== "" && !keyRefused);

  const openLinkedQuery = useEffectEvent(() => {
    const query = linkedQuery();
    if (tabs === null || query === null) return;
    tabs.open({ query });
    history.replaceState(null, "", location.pathname + location.search);
  });
  const loaded = tabs !== null;
  useEffect(() => openLinkedQuery(), [loaded]);

  const fillInId = useEffectEvent(() => {
    if (latest.isNew && latest.id !== null && tabs?.declares("id")) tabs.setVariables({ id: latest.id });
  });
  useEffect(() => fillInId(), [latest]);

  /** Gives a note that says where it went. */
  async function putInGrid(file: File): Promise<string> {
    if (tabs === null) return `${file.name} was not used, because the page is still loading`;
    const variables = await (await import("./grid-file.js")).readGridFile(file);
    if ("board" in variables) {
      tabs.open(BOARD_FILE);
      tabs.setVariables(variables);
      return `${file.name} is in $board`;
    }
    const { grid, ...suggested } = variables;
    if (!tabs.declares("grid")) tabs.open(MAP_FILE);
    tabs.setVariables({
      ...Object.fromEntries(Object.entries(suggested).filter(([name]) => tabs.declares(name))),
      grid,
    });
    return `${file.name} is in $grid`;
  }
  function load([file, ...others]: File[]): void {
    const unused = others.length === 0 ? "" : `; not used: ${others.map(({ name }) => name).join(", ")}`;
    void putInGrid(file)
      .catch((error: Error) => `${file.name}: ${error.message}`)
      .then((text) => setNote(text + unused));
  }
  useFileDrop(load);

  const linkName = latest.id === null ? "Open the editor" : `Board ${latest.id} in the editor`;
  return (
    <div className="toolbar">
      <img className="roomy" src={icon} alt="" width={22} height={22} />
      <h1>Pathboard</h1>
      <a href={editorLink(latest.id)} aria-label={linkName}>
        <Grid3x3 size={14} />
        <span className="roomy">{linkName}</span>
        <span className="narrow">Editor</span>
      </a>
      <FileButton label="Load a file" onFiles={load}>
        <FileUp size={14} /> <span className="roomy">Load a file</span>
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
        <p role="alert">{apiKey === "" ? "This service needs a key" : "That key was refused"}</p>
      ) : (
        <p aria-live="polite">{note}</p>
      )}
    </div>
  );
}
