import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./playground.css";
import { GraphiQL } from "graphiql";
import { useEffect, useMemo, useState, type ReactNode } from "react";
import { readKey, saveKey, useKey } from "../shared/key.js";
import { linkedBoard } from "../shared/links.js";
import { mount } from "../shared/mount.js";
import { EXAMPLES } from "./examples.js";
import { findLatestBoard, type LatestBoard } from "./latest-board.js";
import { storage } from "./storage.js";
import { Toolbar } from "./toolbar.js";
import { connect } from "./transport.js";

function Playground(): ReactNode {
  const key = useKey();
  const [keyRefused, setKeyRefused] = useState(false);
  const [latest, setLatest] = useState<LatestBoard>({ id: linkedBoard(), isNew: false });
  const transport = useMemo(
    () =>
      connect(key, (request, { status, body }) => {
        if (key === readKey()) setKeyRefused(status === 401);
        const { data } = body as { data?: Record<string, unknown> | null };
        if (data) setLatest((before) => findLatestBoard(before, request, data));
      }),
    [key],
  );

  // The address keeps the board across a reload, and across a visit to the editor.
  useEffect(() => {
    const search = latest.id === null ? "" : `?board=${encodeURIComponent(latest.id)}`;
    history.replaceState(null, "", location.pathname + search + location.hash);
  }, [latest.id]);

  function changeKey(newKey: string): void {
    if (newKey === key) return;
    saveKey(newKey);
    setKeyRefused(false);
    // A board belongs to one key.
    if (key !== "") setLatest({ id: null, isNew: false });
  }

  return (
    <GraphiQL
      transport={transport}
      storage={storage}
      defaultTabs={EXAMPLES}
      defaultEditorToolsVisibility="variables"
      brand={<Toolbar latest={latest} apiKey={key} keyRefused={keyRefused} onKey={changeKey} />}
    />
  );
}

mount(<Playground />);
