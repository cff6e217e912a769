import { expect, test } from "vitest";
import { parseKeepingDigits } from "./json.ts";

test.each(["9007199254740993", "-9007199254740993", "1e999", "-1.5E+400", `${"9".repeat(300)}.5e10`])(
  "%s stays text wherever it stands",
  (digits) => {
    expect(parseKeepingDigits(digits)).toBe(digits);
    expect(parseKeepingDigits(`[${digits}]`)).toEqual([digits]);
    expect(parseKeepingDigits(`[1,${digits}]`)).toEqual([1, digits]);
    expect(parseKeepingDigits(`{"id":${digits}}`)).toEqual({ id: digits });
    expect(parseKeepingDigits(`{"id":\r\n\t${digits}}`)).toEqual({ id: digits });
  },
);

test("what a number can hold is a number", () => {
  const text = '[9007199254740991, 1e300, 1e-400, 0.12345678901234567, "9007199254740993"]';
  expect(parseKeepingDigits(text)).toEqual(JSON.parse(text));
});
