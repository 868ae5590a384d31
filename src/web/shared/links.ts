export function editorLink(boardId: string | null): string {
  return boardId === null ? "/editor" : `/editor?board=${encodeURIComponent(boardId)}`;
}

/** The query goes in the fragment, which no server sees or limits. */
export function playgroundLink(boardId: string, query: string): string {
  return `/?board=${encodeURIComponent(boardId)}#${new URLSearchParams({ query }).toString()}`;
}

export function linkedBoard(): string | null {
  return new URLSearchParams(location.search).get("board");
}

export function linkedQuery(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get("query");
}
