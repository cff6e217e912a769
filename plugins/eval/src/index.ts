export { type EvaluateOptions, evaluate } from "./evaluate.ts";
export type { Measures, ModeTotal, Report, TaskResult } from "./report.ts";
export { type Call, call, type Offers, type Plan, type Strategy } from "./scripted/strategy.ts";
export { type Answer, defineSuite, type Fixture, type Suite, type Task } from "./suite.ts";
export { fictionsSuite } from "./suites/fictions/suite.ts";
export { type LargeOptions, largeSuite } from "./suites/large/suite.ts";
