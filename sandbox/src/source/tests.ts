import { parseExpression } from "@babel/parser";
import type { AssignmentExpression, Node } from "@babel/types";
import { KEEP } from "./dropped.ts";
import { applyEdits, close, type Derived, type Edit, leadIn, open } from "./edits.ts";
import { end, start } from "./tree.ts";

const EQUALITY = ["===", "!==", "==", "!="];
const LOGICAL_ASSIGNMENT = ["||=", "&&=", "??="];

/** Makes compiled code show `KEEP.look` each value that it tests or compares, so that a rehearsal sees every branch. */
export function watchTests(code: string): Derived {
  const edits: Edit[] = [];
  const visit = (node: Node, parent: Node | undefined): void => {
    if (parent !== undefined && isTested(node, parent)) {
      // `typeof` must not throw for a name that is declared nowhere.
      const isName = node.type === "Identifier" && parent.type === "UnaryExpression" && parent.operator === "typeof";
      const guard = isName ? `typeof ${node.name}==="undefined"?void 0:` : "";
      edits.push(open(start(node), ` ${KEEP}.`), leadIn(start(node), `look((${guard}`), close(end(node), "))"));
    }
    if (node.type === "AssignmentExpression" && LOGICAL_ASSIGNMENT.includes(node.operator)) {
      edits.push(...watchTarget(node, code));
    }
    for (const child of Object.values(node).flat()) if (typeof child?.type === "string") visit(child, node);
  };
  visit(parseExpression(code, { attachComment: false }), undefined);
  return applyEdits(code, edits);
}

/** `a ||= b` tests `a`, which must stay a place to assign to. */
function watchTarget(assignment: AssignmentExpression, code: string): Edit[] {
  const { left } = assignment;
  const isMember = left.type === "MemberExpression";
  if (isMember && left.object.type !== "Super" && left.property.type !== "PrivateName") {
    const at = start(left.object);
    return [open(at, ` ${KEEP}.`), leadIn(at, "lookInto(("), close(end(left.object), "))")];
  }
  // No proxy can stand in for these, so they are read twice, unless finding the place could do something.
  if (isMember && (left.computed || !["Super", "ThisExpression", "Identifier"].includes(left.object.type))) return [];
  const [at, target] = [start(assignment), code.slice(start(left), end(left))];
  return [open(at, ` ${KEEP}.`), leadIn(at, "look("), leadIn(at, `${target})&&0?0:`)];
}

function isTested(node: Node, parent: Node): boolean {
  if (node.type.endsWith("Literal") || node.type === "BinaryExpression" || node.type === "UnaryExpression")
    return false;
  switch (parent.type) {
    case "IfStatement":
    case "WhileStatement":
    case "DoWhileStatement":
    case "ForStatement":
    case "ConditionalExpression":
    case "SwitchCase":
      return parent.test === node;
    case "SwitchStatement":
      return parent.discriminant === node;
    case "LogicalExpression":
      return parent.left === node;
    case "UnaryExpression":
      return parent.operator === "!" || parent.operator === "typeof";
    case "BinaryExpression":
      return EQUALITY.includes(parent.operator);
    default:
      return false;
  }
}
