import { describe } from "vitest";
import { openSqliteStore } from "../kernel/src/store/sqlite.ts";
import { tempFolder } from "./kit.ts";
import { storeContract } from "./store-contract.ts";

const sqlite = {
  name: "SQLite",
  newPlace() {
    const folder = tempFolder();
    return () => openSqliteStore(folder);
  },
};

describe.each([sqlite])("$name", storeContract);
