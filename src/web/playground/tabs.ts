import { useGraphiQL, useGraphiQLActions } from "@graphiql/react";
import { parse } from "jsonc-parser";
import type { Example } from "./examples.js";

export interface Tabs {
  /** Shows the tab that has this query, adding it if there is none. */
  open(example: Example): void;
  /** Whether an operation in the current tab declares this variable. */
  declares(variable: string): boolean;
  /** Sets these variables in the current tab, and keeps its others. */
  setVariables(values: Record<string, unknown>): void;
}

/** Null until GraphiQL's editors have loaded. */
export function useTabs(): Tabs | null {
  const actions = useGraphiQLActions();
  const { queryEditor, variableEditor, tabs } = useGraphiQL(({ queryEditor, variableEditor, tabs }) => ({
    queryEditor,
    variableEditor,
    tabs,
  }));
  if (queryEditor === undefined || variableEditor === undefined) return null;
  return {
    open({ query, variables = "" }) {
      const index = tabs.findIndex((tab) => tab.query === query);
      if (index >= 0) {
        actions.changeTab(index);
        return;
      }
      actions.addTab();
      queryEditor.setValue(query);
      variableEditor.setValue(variables);
    },
    declares: (variable) => new RegExp(`\\$${variable}\\s*:`).test(queryEditor.getValue()),
    setVariables(values) {
      const current: unknown = parse(variableEditor.getValue());
      const lines = Object.entries({ ...(typeof current === "object" && current), ...values }).map(
        ([name, value]) => `  ${JSON.stringify(name)}: ${JSON.stringify(value)}`,
      );
      variableEditor.setValue(`{\n${lines.join(",\n")}\n}`);
    },
  };
}
