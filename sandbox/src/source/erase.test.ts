import { expect, test } from "vitest";
import { run } from "./run.test-support.ts";

test.each([
  "const id = async <T,>(x: T): Promise<T> => x; await id<number>(7)",
  "type A = 1; interface B { a: A }\ndeclare const c: B; declare function d(): void; declare global { var e: 1 } 7",
  "import type { A } from 'a'; import { type B } from 'b'; export type { A }; let c: import('c').C; 7",
  "export interface A {}\nexport type B = 1; export default interface C {}\n7; type D = 1",
  "function f(a: string): number; function f(this: void, a?: any, ...b: any[]) { return 7 } f()",
  "export function main(): number; export function main() { return 7 }",
  "const f = (a?, { b }: any = { b: 7 }, [c]: any[] = []) => b; f()",
  "let a!: number; a = <number>7; (a as any) = a! satisfies number; a",
  "const f = () => <any>{ a: 7 }; f()!.a",
  "3 + 0.5 as number * 2",
  "let a = 7 as number\n(a as number)",
  "let a = 7\ntype T = 1\n;[a][0]",
  "let a: number\n[a] = [7]\na",
  "const f = (a: number)\n: {\n b: 1 } => a; f(7)",
  "function f() { return <T>\n(a: T) => a } f()(7)",
  "const f = (a) => a, g = f<number>; new Map<string, number>([['a', g(7)]]).get?.<1>('a')",
  "try { throw 7 } catch (error: unknown) { error as number }",
  "(async (): Promise<number> => 7) satisfies Function",
  "export default (async () => 7) as Function",
  "export = 7",
  "function isA(a: unknown): a is string { return true } for (const a: any of [1]) if (a) type: isA(a); 7",
  `abstract class A<T> implements I<T>, J { abstract a: T; abstract m(): void; [key: string]: any
     protected static readonly b?: number = 3; declare c: 1; d!: number; ["e"]?: 1; #f?: 1; private async *g?<U>() {} }
   class B extends A<1> implements I { public override m(): number; public override m() { return A.b + 4 } }
   new B().m()`,
  "class A { a = 1\n private ['b'] = 7 } new A().b",
  "class A { constructor(private a: number, readonly b = 4) {} } const { a, b } = new A(3); a + b",
  "class A {} class B extends A { constructor(public a?: number) { super()\n this.a++ } } new B(6).a",
  "const enum A { B = 1 << 1, C, D = B + C + A.B } A.D",
  "enum A { B = 3 } enum A { C = B + 1 } export enum D {} A.B + A.C",
  "const A = 7; { enum A { B } } A",
  "enum A { A = <number>6, default, 'b-c' } A.default",
  "namespace A { export let n = 6; export function up() { n++ } export type T = 1 } A.up(); A.n",
  "namespace A.B { export const a = 3 } namespace A.B { export const b = a + B.a + 1 } A.B.b",
  "export namespace A { export namespace B { export enum C { D = 7 } } export class A {} } A.B.C.D",
  "function f() { return f.a } namespace f { export const { a } = { a: 7 } } f()",
  "namespace A { export type T = 1 } const A = 7; A",
  "namespace A { export const b = 7 } import c = A.b; c",
])("%j runs as TypeScript", async (source) => expect(await run(source)).toBe(7));

test("only numeric enum members map back to their names", async () => {
  expect(await run("enum A { B, C = 5, D, E = 'e' }\nA")).toEqual({ 0: "B", 5: "C", 6: "D", B: 0, C: 5, D: 6, E: "e" });
});
