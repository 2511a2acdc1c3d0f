import type { ReactNode } from "react";
import { Doorway } from "@/components/sign-in/doorway";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <Doorway title="There is no such page">
      <ButtonLink href="/">Back to Sayso</ButtonLink>
    </Doorway>
  );
}
