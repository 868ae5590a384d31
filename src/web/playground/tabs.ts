import { useGraphiQL, useGraphiQLActions } from "@graphiql/react";
import type { FormattedExecutionResult } from "graphql";
import { parse } from "jsonc-parser";
import { useEffect } from "react";
import type { Example } from "./examples.js";

/** A longer response is not worth parsing to see whether it is one. */
const LONGEST_REFUSAL = 1000;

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

/** Empties a tab's response that asks for a key, once there is one. GraphiQL keeps it until the tab is run again. */
export function useClearedRefusals(hasKey: boolean): void {
  const { responseEditor, activeTabIndex } = useGraphiQL(({ responseEditor, activeTabIndex }) => ({
    responseEditor,
    activeTabIndex,
  }));
  useEffect(() => {
    if (!hasKey || responseEditor === undefined || responseEditor.getValue().length > LONGEST_REFUSAL) return;
    const response = parse(responseEditor.getValue()) as FormattedExecutionResult | null | undefined;
    if (response?.errors?.[0]?.extensions?.code === "UNAUTHENTICATED") responseEditor.setValue("");
  }, [hasKey, responseEditor, activeTabIndex]);
}
