import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { describe, it } from "node:test";
import { promisify } from "node:util";
import { buildSchema, findBreakingChanges, findDangerousChanges } from "graphql";
import { startService, type Service } from "../support/service.js";

const ROOT = new URL("../../", import.meta.url);
const read = (file: string | URL) => readFileSync(new URL(file, ROOT), "utf8");

async function answer(service: Service, query: string) {
  if (query.startsWith("subscription")) return service.subscribe(query).waitFor(() => true);
  const { status, ...response } = await service.request(query);
  assert.equal(status, 200);
  return response;
}

describe("the manual", () => {
  for (const page of ["README.md", "docs/api.md", "docs/guides/fleet.md"]) {
    it(`${page} shows what an empty service answers`, async (test) => {
      const service = await startService();
      test.after(service.stop);
      const examples = [...read(page).matchAll(/^```graphql\n([^`]*)```\n\n```json\n([^`]*)```$/gm)];
      assert.equal(examples.length, read(page).split("```graphql").length - 1);
      assert.ok(examples.length > 0);
      for (const [, query, shown] of examples) assert.deepEqual(await answer(service, query), JSON.parse(shown), query);
    });
  }

  it("shows how Apollo Client can send a point back", async (test) => {
    const service = await startService();
    test.after(service.stop);
    const [, example] = /^```js\n([^`]*)```$/m.exec(read("docs/api.md"));
    const program = `${example.replace("http://127.0.0.1:8080", service.url)}
      const { gql } = await import("@apollo/client");
      const mutation = gql('mutation { createBoard(board: {grid: "S0E"}) { target { x y } } }');
      const { target } = (await client.mutate({ mutation })).data.createBoard;
      const query = gql("query ($target: NewPoint!) { board(id: 1) { validMoves(from: $target) { x } } }");
      const { data } = await client.query({ query, variables: { target } });
      console.log(target.__typename, data.board.validMoves[0].x);`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], {
      cwd: ROOT,
    });
    assert.equal(stdout, "Point 1\n");
  });

  it("links only to files and headings that exist", () => {
    const pages = readdirSync(new URL("docs", ROOT)).filter((file) => file.endsWith(".md"));
    for (const page of ["README.md", "CONTRIBUTING.md", ...pages.map((file) => `docs/${file}`)]) {
      for (const [link, file, anchor] of read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)) {
        const target = new URL(file, new URL(page, ROOT));
        assert.ok(existsSync(target), `${page}: ${link}`);
        if (anchor)
          assert.match(read(target), new RegExp(`^#+ ${anchor.replaceAll("-", ".")}$`, "im"), `${page}: ${link}`);
      }
    }
  });
});

it("the schema breaks no operation written for a release, and changes no default", () => {
  const current = buildSchema(read("schema.graphql"));
  for (const format of [1, 2]) {
    const released = buildSchema(read(`test/releases/schema-${format}.graphql`));
    assert.deepEqual(findBreakingChanges(released, current), []);
    assert.deepEqual(
      findDangerousChanges(released, current).filter(({ type }) => type === "ARG_DEFAULT_VALUE_CHANGE"),
      [],
    );
  }
});
