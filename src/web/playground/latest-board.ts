// Follows which board the user last worked on, for the link to the editor.
import type { TransportRequest } from "@graphiql/toolkit";
import { type FieldNode, getOperationAST, Kind, parse, type SelectionSetNode, valueFromASTUntyped } from "graphql";

export interface LatestBoard {
  /** Null when it is not known: the board was deleted, or its `id` was not selected. */
  readonly id: string | null;
  readonly isNew: boolean;
}

type Data = Record<string, unknown>;

/** The latest board after an operation has run. Fields are found in the query, because an alias can rename them. */
export function findLatestBoard(before: LatestBoard, request: TransportRequest, data: Data): LatestBoard {
  const document = parse(request.query);
  const fieldsOf = (selectionSet?: SelectionSetNode): FieldNode[] =>
    (selectionSet?.selections ?? []).flatMap((node) => {
      if (node.kind === Kind.FIELD) return node;
      if (node.kind === Kind.INLINE_FRAGMENT) return fieldsOf(node.selectionSet);
      const fragments = document.definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
      return fieldsOf(fragments.find(({ name }) => name.value === node.name.value)?.selectionSet);
    });
  const valueOf = (field: FieldNode, parent: Data): unknown => parent[(field.alias ?? field.name).value];

  return fieldsOf(getOperationAST(document, request.operationName)?.selectionSet).reduce((latest, field) => {
    const answer = [valueOf(field, data)].flat().at(-1) as Data | null | undefined;
    if (!answer) return latest;
    const { id, ids, board } = Object.fromEntries(
      (field.arguments ?? []).map(({ name, value }) => [name.value, valueFromASTUntyped(value, request.variables)]),
    ) as { id?: string | number; ids?: unknown; board?: { id?: string | number } };
    switch (field.name.value) {
      case "createBoard":
      case "createBoards": {
        const idField = fieldsOf(field.selectionSet).find(({ name }) => name.value === "id");
        return { id: (idField && (valueOf(idField, answer) as string | undefined)) ?? null, isNew: true };
      }
      case "board":
      case "updateBoard":
        return { id: String(id ?? board?.id), isNew: false };
      case "deleteBoard":
      case "deleteBoards":
        return [id ?? ids].flat().some((each) => String(each) === latest.id) ? { id: null, isNew: false } : latest;
      default:
        return latest;
    }
  }, before);
}
