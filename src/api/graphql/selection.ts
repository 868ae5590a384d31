import {
  GraphQLIncludeDirective,
  GraphQLSkipDirective,
  Kind,
  getDirectiveValues,
  type FieldNode,
  type GraphQLResolveInfo,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";

/** What the client selects inside a field, with fragments expanded and directives applied. */
export interface Selection {
  readonly name: string;
  /** One for each name or alias in the response. */
  readonly children: readonly Selection[];
  /** The number of fields inside it, at any depth. Each list counts as one item. */
  readonly fields: number;
  /** Where the query names this field. */
  readonly nodes: readonly FieldNode[];
}

/** GraphQL passes the same `fieldNodes` for every item of a list, and new ones for each execution. */
const selections = new WeakMap<readonly FieldNode[], Selection>();

export function selectionOf(info: GraphQLResolveInfo): Selection {
  let selection = selections.get(info.fieldNodes);
  if (selection === undefined) selections.set(info.fieldNodes, (selection = select(info.fieldNodes, info)));
  return selection;
}

export function childrenNamed(selection: Selection, name: string): Selection[] {
  return selection.children.filter((child) => child.name === name);
}

export function countFields(selections: readonly Selection[]): number {
  return selections.reduce((sum, { fields }) => sum + fields, 0);
}

function select(nodes: readonly FieldNode[], info: GraphQLResolveInfo): Selection {
  const byKey = new Map<string, FieldNode[]>();
  function collect(set: SelectionSetNode | undefined): void {
    for (const node of set?.selections ?? []) {
      if (!isIncluded(node, info)) continue;
      if (node.kind === Kind.FIELD) {
        const key = (node.alias ?? node.name).value;
        byKey.set(key, [...(byKey.get(key) ?? []), node]);
      } else {
        collect((node.kind === Kind.FRAGMENT_SPREAD ? info.fragments[node.name.value] : node).selectionSet);
      }
    }
  }
  for (const node of nodes) collect(node.selectionSet);
  const children = Array.from(byKey.values(), (sameKey) => select(sameKey, info));
  return { name: nodes[0].name.value, children, fields: children.length + countFields(children), nodes };
}

function isIncluded(node: SelectionNode, { variableValues }: GraphQLResolveInfo): boolean {
  if (!node.directives?.length) return true;
  return (
    getDirectiveValues(GraphQLSkipDirective, node, variableValues)?.if !== true &&
    getDirectiveValues(GraphQLIncludeDirective, node, variableValues)?.if !== false
  );
}
