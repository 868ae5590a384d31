import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "./processes.js";

const NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1";

/**
 * Makes two authorities, `root` and `other`. `root` signs `server`, for localhost, and `client`, for the role "holder".
 * Each has a .crt and a .key. Returns the function that gives a file's path.
 */
export function makeCertificates() {
  const folder = scratchFolder();
  const file = (name: string) => join(folder, name);
  const openssl = (line: string) => execFileSync("openssl", line.split(" "), { cwd: folder, stdio: "pipe" });
  const create = (name: string, subject: string, more = "") =>
    openssl(`req -x509 ${NEW_KEY} -nodes -days 2 -subj /CN=${subject} -keyout ${name}.key -out ${name}.crt${more}`);
  for (const name of ["root", "other"]) create(name, name);
  create("server", "localhost", " -CA root.crt -CAkey root.key");
  create("client", "holder", " -CA root.crt -CAkey root.key");
  openssl("pkey -in client.key -aes256 -passout pass:sesame -out locked.key");

  writeFileSync(file("ca.cnf"), "[ca]\ndefault_ca = own\n[own]\ndatabase = index\ndefault_md = sha256\n");
  writeFileSync(file("index"), "");
  const asAuthority = (name: string, action: string) =>
    openssl(`ca -config ca.cnf -cert ${name}.crt -keyfile ${name}.key ${action}`);
  asAuthority("root", "-gencrl -crldays 2 -out empty.crl");
  asAuthority("other", "-gencrl -crldays 2 -out other.crl");
  asAuthority("root", "-revoke server.crt");
  mkdirSync(file("revoked"));
  asAuthority("root", "-gencrl -crldays 2 -out revoked/server.crl");
  openssl("rehash revoked");
  writeFileSync(file("two.crl"), ["other.crl", "empty.crl"].map((name) => readFileSync(file(name))).join(""));

  // PgBouncer runs as another user.
  chmodSync(folder, 0o755);
  chmodSync(file("server.key"), 0o644);
  return file;
}
