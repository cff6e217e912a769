import type {
  Node,
  TSEnumBody,
  TSEnumDeclaration,
  TSImportEqualsDeclaration,
  TSModuleBlock,
  TSModuleDeclaration,
} from "@babel/types";
import { close, type Edit, open, replace } from "./edits.ts";
import { boundNames, end, isTypeOnly, start, unexported } from "./tree.ts";

/** The object that an enum or a namespace is filling in. */
const SELF = "$$self";
const VALUE = "$$value";

const RESERVED = new Set(
  `arguments await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return
  static super switch this throw true try typeof undefined var void while with yield`.split(/\s+/),
);

/** Collects the edits for TypeScript declarations that exist at run time: enums, namespaces and aliases. */
export class Lowerer {
  readonly #text: string;
  readonly #edits: Edit[];
  /** For each block: the names that a later declaration would merge into, and their members so far. */
  readonly #blocks = new Map<Node, Map<string, Set<string>>>();
  readonly #owners = new Map<Node, Node>();

  constructor(text: string, edits: Edit[], program: Node) {
    this.#text = text;
    this.#edits = edits;
    this.#adopt(program);
  }

  lower(node: TSEnumDeclaration | TSModuleDeclaration | TSImportEqualsDeclaration, parent: Node): void {
    if (node.type === "TSImportEqualsDeclaration") {
      this.#edits.push(replace(start(node), start(node.id), "var "), close(end(node), ";"));
      return;
    }
    const { body } = node;
    if (!body) return;
    const path = node.type === "TSEnumDeclaration" ? [node.id.name] : namesIn(node.id);
    const [name = "", ...inner] = path;
    const block = this.#owners.get(parent) ?? parent;
    const declared = this.#declaredIn(block);
    const isMember = block !== parent && block.type === "TSModuleBlock";
    const binding = declared.has(name) ? "" : `let ${name}${isMember ? `=${SELF}.${name}` : ""}`;
    if (!declared.has(name)) declared.set(name, new Set());
    const members = declared.get(path.join(".")) ?? new Set<string>();
    declared.set(path.join("."), members);

    // Members of earlier declarations are in scope. Naming only those mentioned keeps the output linear.
    const words =
      members.size > 0 ? new Set(this.#text.slice(start(node), end(node)).match(/[\p{ID_Continue}$]+/gu)) : [];
    const inherited = [...words].filter((word) => members.has(word));
    const parameters = inner.map((part, index) => `,${part}=${path[index]}.${part}`).join("");
    const head = `${binding};((${SELF}${parameters})=>(({${inherited}})=>{{`;
    const target = inner.reduce((outer, part) => `(${outer}).${part}??={}`, `${name}??={}`);
    const tail = `}})(${SELF}))(${target});`;

    this.#edits.push(replace(start(node), start(body) + 1, head), replace(end(node) - 1, end(node), tail));
    if (body.type === "TSEnumBody") this.#fillEnum(body, members);
    else this.#fillNamespace(body, members);
  }

  #fillEnum(body: TSEnumBody, members: Set<string>): void {
    let cursor = start(body) + 1;
    let text = `let ${VALUE}=-1;`;
    for (const { id, initializer } of body.members) {
      const name = id.type === "Identifier" ? id.name : id.value;
      const key = JSON.stringify(name);
      if (initializer) {
        this.#edits.push(replace(cursor, start(initializer), `${text}${VALUE}=(`));
        cursor = end(initializer);
      }
      text = initializer ? ");" : `${text}${VALUE}++;`;
      text += `${SELF}[${key}]=${VALUE};if(typeof ${VALUE}!=="string")${SELF}[${VALUE}]=${key};`;
      if (id.type !== "Identifier" || RESERVED.has(name)) continue;
      text += `const ${name}=${VALUE};`;
      members.add(name);
    }
    this.#edits.push(cursor === end(body) - 1 ? open(cursor, text) : replace(cursor, end(body) - 1, text));
  }

  #fillNamespace(body: TSModuleBlock, members: Set<string>): void {
    this.#adopt(body);
    for (const statement of body.body) {
      const declaration = unexported(statement);
      if (declaration === statement || isTypeOnly(statement)) continue;
      const isMutable = declaration.type === "VariableDeclaration" && declaration.kind !== "const";
      const publish = (name: string): string => {
        members.add(name);
        if (!isMutable) return `${SELF}.${name}=${name};`;
        const accessors = `get:()=>${name},set:(${VALUE})=>{${name}=${VALUE}}`;
        return `({}).constructor.defineProperty(${SELF},"${name}",{enumerable:true,configurable:true,${accessors}});`;
      };
      this.#edits.push(
        replace(start(statement), start(declaration)),
        close(end(statement), `;${boundNames(declaration).map(publish).join("")}`),
      );
    }
  }

  /** An exported declaration's parent is the `export`, but it merges within the block around that. */
  #adopt(block: Node): void {
    for (const statement of statementsOf(block)) {
      if (statement.type === "ExportNamedDeclaration") this.#owners.set(statement, block);
    }
  }

  #declaredIn(block: Node): Map<string, Set<string>> {
    let declared = this.#blocks.get(block);
    if (!declared) {
      const names = statementsOf(block)
        .map((node) => (node.type === "ExportDefaultDeclaration" ? node.declaration : unexported(node)))
        .filter(
          (node) => (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") && !isTypeOnly(node),
        )
        .flatMap(boundNames);
      declared = new Map(names.map((name) => [name, new Set()]));
      this.#blocks.set(block, declared);
    }
    return declared;
  }
}

function statementsOf(block: Node): Node[] {
  return "body" in block && Array.isArray(block.body) ? block.body : [];
}

function namesIn(id: Node): string[] {
  return id.type === "TSQualifiedName" ? [...namesIn(id.left), id.right.name] : boundNames(id);
}
