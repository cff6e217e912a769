import { WEB_PARTS } from "./guest/contract.ts";

/** Apart from the guest's contract, or every context would work it out. */
export const WEB_GLOBALS: readonly string[] = Object.values(WEB_PARTS).flat();
