// The least that a service could do: read a request, commit one INSERT, and answer.
import { createServer } from "node:http";
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
await pool.query("CREATE TABLE floor (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, board json NOT NULL)");

const server = createServer((request, response) => {
  let body = "";
  request.on("data", (chunk) => (body += chunk));
  request.on("end", async () => {
    const { rows } = await pool.query("INSERT INTO floor (board) VALUES ($1) RETURNING id", [
      JSON.parse(body).variables.board,
    ]);
    response.setHeader("content-type", "application/json").end(JSON.stringify({ data: rows[0] }));
  });
});
server.keepAliveTimeout = 600_000;
server.listen(0, "127.0.0.1", () => console.log(`the floor is at http://127.0.0.1:${server.address().port}/`));
