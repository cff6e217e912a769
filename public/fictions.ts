export {
  createFictionsService,
  type FictionsOptions,
  type FictionsService,
  fictions,
} from "../plugins/fictions/src/index.ts";
