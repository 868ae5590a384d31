import "graphiql/setup-workers/vite";
import "graphiql/style.css";
import "./playground.css";
import type { TransportResponse } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import { useMemo, useState, type ReactNode } from "react";
import { readKey, saveKey } from "../shared/key.js";
import { mount } from "../shared/mount.js";
import { EXAMPLES } from "./examples.js";
import { storage } from "./storage.js";
import { Toolbar } from "./toolbar.js";
import { connect } from "./transport.js";

function createdIdIn({ body }: TransportResponse): string | undefined {
  return (body as { data?: { createBoard?: { id?: string } } | null }).data?.createBoard?.id;
}

function Playground(): ReactNode {
  const [key, setKey] = useState(readKey);
  const [keyRefused, setKeyRefused] = useState(false);
  const [createdId, setCreatedId] = useState<string | null>(null);
  const transport = useMemo(
    () =>
      connect(key, (response) => {
        setKeyRefused(response.status === 401);
        setCreatedId((previous) => createdIdIn(response) ?? previous);
      }),
    [key],
  );
  const onKey = (newKey: string): void => {
    saveKey(newKey);
    setKey(newKey);
  };
  return (
    <GraphiQL
      transport={transport}
      storage={storage}
      defaultTabs={EXAMPLES}
      defaultEditorToolsVisibility="variables"
      brand={<Toolbar createdId={createdId} apiKey={key} keyRefused={keyRefused} onKey={onKey} />}
    />
  );
}

mount(<Playground />);
