// Migrations run this, so like them it is never edited after a release.

/** A role that may use `from` may use `to` too, so a service with a restricted role keeps working. */
export function copyGrants(kind: "TABLE" | "SEQUENCE", from: string, to: string): string {
  return `
    DO $$
    DECLARE item record;
    BEGIN
      FOR item IN
        SELECT acl.* FROM pg_class, aclexplode(coalesce(relacl, acldefault('${kind === "TABLE" ? "r" : "s"}', relowner))) AS acl
        WHERE oid = '${from}'::regclass
      LOOP
        EXECUTE format(
          'GRANT %s ON ${kind} ${to} TO %s %s',
          item.privilege_type,
          CASE WHEN item.grantee = 0 THEN 'PUBLIC' ELSE item.grantee::regrole::text END,
          CASE WHEN item.is_grantable THEN 'WITH GRANT OPTION' END);
      END LOOP;
    END $$`;
}
