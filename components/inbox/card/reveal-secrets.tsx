"use client";

import { Eye, EyeOff } from "lucide-react";
import { type ReactNode, useContext } from "react";
import { useShortcuts } from "@/components/shell/use-shortcuts";
import { Button } from "@/components/ui/button";
import { SecretsContext } from "./secrets";

export function RevealSecrets(): ReactNode {
  const { any, revealed, toggle } = useContext(SecretsContext);
  useShortcuts({ s: any && toggle });
  if (!any) return null;
  return (
    <Button variant="ghost" onClick={toggle}>
      {revealed ? <EyeOff aria-hidden /> : <Eye aria-hidden />}
      <span className="max-lg:sr-only">{revealed ? "Hide secrets" : "Reveal secrets"}</span>
    </Button>
  );
}
