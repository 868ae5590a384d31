import type pg from "pg";

/** The server's messages that may come before it has proved that it knows the password. */
const HARMLESS = ["authenticationSASLContinue", "authenticationSASLFinal", "error", "notice"];

/**
 * Makes `client` log in with SCRAM-SHA-256-PLUS or not at all, as `channel_binding=require` asks. By itself, pg only
 * prefers that method, and would answer a request for the password. Call this before `connect`.
 */
export function requireChannelBinding(client: pg.Client): void {
  const { connection } = client;
  connection.on("message", function check({ name, mechanisms }: { name: string; mechanisms?: string[] }) {
    // pg sets this to null when it has verified the server's proof.
    if ((client as { saslSession?: unknown }).saslSession === null) return void connection.off("message", check);
    if (HARMLESS.includes(name) || mechanisms?.includes("SCRAM-SHA-256-PLUS")) return;
    // The message that completes the login may have arrived already.
    connection.removeAllListeners("readyForQuery");
    connection.stream.destroy(
      new Error(
        "channel_binding=require needs a login by SCRAM-SHA-256-PLUS over TLS, and the server did not offer one",
      ),
    );
  });
}
