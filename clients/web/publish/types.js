// The element's types as one file that imports nothing.
import { ts } from "@custom-elements-manifest/analyzer";

const GENERATED_TAG = /(\n *\*)?\n *\* @generated .*/g;

/** The module at `path`, with each type that it imports written out below its own. */
export function typesOf(path) {
  const program = ts.createProgram([path], {
    module: ts.ModuleKind.NodeNext,
    noLib: true,
    types: [],
  });
  const checker = program.getTypeChecker();
  const own = program.getSourceFile(path).statements.filter((it) => !ts.isImportDeclaration(it));
  const statements = new Set(own);

  function addTypesIn(node) {
    if (ts.isTypeReferenceNode(node)) {
      const symbol = checker.getSymbolAtLocation(node.typeName);
      const isImported = symbol?.flags & ts.SymbolFlags.Alias;
      const { declarations = [] } = (isImported ? checker.getAliasedSymbol(symbol) : symbol) ?? {};
      if (isImported && !declarations.length) {
        throw new Error(`There is no type ${node.getText()}. Build kingtut-client first.`);
      }
      for (const declaration of declarations) statements.add(declaration);
    }
    ts.forEachChild(node, addTypesIn);
  }

  // The loop also reaches the statements that are added on its way.
  for (const statement of statements) addTypesIn(statement);
  return `${[...statements].map(textOf).join("\n\n")}\n`;
}

function textOf(statement) {
  // Protobuf's comments on its durations and timestamps are pages of C++ and Java.
  const isProtobufs = statement.getSourceFile().fileName.includes("/@bufbuild/protobuf/");
  const text = isProtobufs ? statement.getText() : statement.getFullText();
  return text.trim().replace(GENERATED_TAG, "");
}
