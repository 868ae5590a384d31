import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { PASSING, RING, WAIT } from "../support/crowds.js";
import { needs } from "../support/programs.js";
import { MAZE } from "../support/samples.js";
import { runSql, startPostgres } from "../support/servers.js";
import { startService } from "../support/service.js";
import { createLedger } from "./ledger.js";

describe("the fault tests' ledger", needs("postgres"), () => {
  it("notices a lost board, a lost update, a wrong path and a board back from the dead, and the same of plans", async (test) => {
    const postgres = await startPostgres();
    test.after(postgres.stop);
    const DATABASE_URL = await postgres.createDatabase();
    const service = await startService({ env: { DATABASE_URL } });
    test.after(service.stop);
    const ledger = createLedger();
    for (let count = 0; count < 5; count++)
      ledger.acknowledge(await service.solve(ledger.named({ grid: MAZE }), "id version name"));

    await runSql(DATABASE_URL, "DELETE FROM boards WHERE id = 1");
    ledger.acknowledge({ id: "2", version: 2, name: ledger.named({ grid: "SE" }).name });
    await runSql(DATABASE_URL, `UPDATE boards SET moves = '\\x02020201010303' WHERE id = 3`);
    ledger.deleted("4", "yes");

    for (let count = 0; count < 4; count++) {
      const { id } = await service.createPlan(
        { boardId: (await service.create(RING)).id, agents: PASSING },
        "id",
        WAIT,
      );
      ledger.plans.acknowledge(id, { map: RING, agents: id === "2" ? PASSING.toReversed() : PASSING });
      await ledger.plans.check(service, id);
    }
    await runSql(DATABASE_URL, "DELETE FROM plans WHERE id = 1; UPDATE plans SET revision = 1 WHERE id = 3");
    assert.deepEqual(await ledger.audit(service), {
      ...{ acknowledged: 5, plans: 4 },
      lost: ["1", "plan 1"],
      stale: ["2", "3", "4", "plan 2", "plan 3"],
    });
  });
});
