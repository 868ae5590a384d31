/**
 * Names one version of a board. An id is never reused, but an import or a restored backup can bring another board with
 * the same id and version number, so the time of the update is part of the name.
 */
export function versionOf({ version, updatedAt }: { version: number; updatedAt: Date }): string {
  return `${version}/${updatedAt.getTime()}`;
}
