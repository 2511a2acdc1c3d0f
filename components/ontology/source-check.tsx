import { CircleAlert, CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Text } from "@/components/ui/text";
import type { Ontology, OntologyError } from "@/lib/domain/reversibility/ontology";

const SHOWN = 5;

interface SourceCheckProps {
  ontology: Ontology;
  errors: OntologyError[];
  onGo(line: number, column: number): void;
}

export function SourceCheck({ ontology, errors, onGo }: SourceCheckProps): ReactNode {
  const commands = [...ontology.commands.values()].flat().length;
  return (
    <div role="status" className="flex flex-col gap-1 text-xs [&_svg]:mt-px [&_svg]:size-3.5 [&_svg]:shrink-0">
      {errors.length === 0 && (
        <p className="flex gap-1.5 text-good">
          <CircleCheck aria-hidden />
          No errors. Tools: {ontology.tools.size}.{commands > 0 && ` Shell commands: ${commands}.`}
        </p>
      )}
      {errors.slice(0, SHOWN).map(({ line, column, message }) => (
        <button
          key={line}
          type="button"
          className="wrap-anywhere flex min-h-6 gap-1.5 text-left text-bad hover:underline"
          onClick={() => onGo(line, column)}
        >
          <CircleAlert aria-hidden />
          <Text>{`Line ${line}, column ${column}: ${message}`}</Text>
        </button>
      ))}
      {errors.length > SHOWN && <p className="text-muted">and {errors.length - SHOWN} more</p>}
    </div>
  );
}
