// The compiler over three texts in memory. It is given no way to read a file.
import ts from "typescript-6";
import { GUEST_DECLARATIONS } from "./globals.ts";
import { standardLibrary } from "./standard-library.ts";

export const Files = { library: "/library.d.ts", tools: "/tools.d.ts", script: "/script.ts" } as const;

const options: ts.CompilerOptions = { strict: true, noLib: true, noResolve: true, types: [], noEmit: true };

export function parse(name: string, text: string): ts.SourceFile {
  const settings = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile(name, text, settings, name === Files.script);
}

const library = parse(Files.library, `${standardLibrary}\n${GUEST_DECLARATIONS}`);

export function checkerFor(tools: ts.SourceFile, script: ts.SourceFile): ts.TypeChecker {
  const files = new Map([library, tools, script].map((file) => [file.fileName, file]));
  const program = ts.createProgram([...files.keys()], options, {
    getSourceFile: (name) => files.get(name),
    fileExists: (name) => files.has(name),
    readFile: () => undefined,
    writeFile: () => {},
    getDefaultLibFileName: () => Files.library,
    getCurrentDirectory: () => "/",
    getCanonicalFileName: (name) => name,
    useCaseSensitiveFileNames: () => true,
    getNewLine: () => "\n",
  });
  const [unread] = program.getSyntacticDiagnostics(script);
  if (unread) throw new SyntaxError(ts.flattenDiagnosticMessageText(unread.messageText, " "));
  return program.getTypeChecker();
}
