export type MediaKind = "json" | "form" | "multipart" | "text" | "binary";

export function mediaKind(mediaType: string): MediaKind {
  const essence = mediaType.replace(/;.*/s, "").trim().toLowerCase();
  if (/[/+]json$|\/x-amz-json/.test(essence)) return "json";
  if (essence === "application/x-www-form-urlencoded") return "form";
  if (essence === "multipart/form-data") return "multipart";
  const isText = /^text\/|[/+](x-)?(xml|ya?ml|ndjson|jsonl|json-seq|javascript|graphql|sdp|sql|toml|jwt|csv)$/;
  return isText.test(essence) ? "text" : "binary";
}
