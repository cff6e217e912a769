export { type OpenApiOptions, openapi, type Secret, type SecretValue } from "../plugins/openapi/src/index.ts";
