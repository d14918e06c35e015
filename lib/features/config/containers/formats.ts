const BY_EXTENSION: Record<string, RegExp> = {
  XML: /\.xml$/,
  SQL: /\.k?sql$/,
  HCL: /\.(tf|tfvars|hcl|nomad)$/,
  HOCON: /\.hocon$/,
};
const BY_CONTENT: Record<string, RegExp> = {
  XML: /^\s*<(\?xml|!--|[\w:-]+[\s>][\s\S]*<\/)/,
  SQL: /^\s*(--.*\n\s*)*CREATE\s+(OR REPLACE\s+|TEMPORARY\s+)?(TABLE|STREAM|SOURCE|SINK)\b/i,
  HCL: /^(resource|module|provider|job) "[^\n]*\{[ \t]*\r?$/m,
  TOML: /^[ \t]*\[\[[\w.-]+\]\][ \t]*\r?$/m,
  Logstash: /^(input|output)\s*\{/m,
  HOCON:
    /^[ \t]*([\w."-]+[ \t]*([=:][ \t]*\$\{[\w.-]+\}[ \t]*|=[ \t]*)?\{[ \t]*((#|\/\/).*)?\r?$|[\w.-]+[ \t]+\{[ \t]*[\w.-]+[ \t]*[={]|[\w.-]+[ \t]*[=:][ \t]*\$\{\?|[\w.-]+\.kafka-clients\.[\w.]+[ \t]*[=:][ \t]*")/m,
};

const nameIn = (formats: Record<string, RegExp>, text: string): string | undefined =>
  Object.keys(formats).find((name) => formats[name]?.test(text));

/** The format, if it is one of those that no other reader would take. Of them, only HOCON is read. */
export function formatOf(content: string, fileName: string): string | undefined {
  // HOCON may write `key: {`, as YAML may.
  const isHocon =
    fileName.endsWith('.conf') &&
    /:[ \t]*\{[ \t]*\r?$|^[ \t]*(include "|(akka|pekko)\.|[\w-]+\.[\w.-]+ = ")/m.test(content);
  return nameIn(BY_EXTENSION, fileName) ?? nameIn(BY_CONTENT, content) ?? (isHocon ? 'HOCON' : undefined);
}
