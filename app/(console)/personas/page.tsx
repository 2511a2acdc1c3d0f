import type { ReactNode } from "react";
import { PersonasScreen } from "@/components/personas/personas-screen";

export const metadata = { title: "Personas" };

export default function PersonasPage(): ReactNode {
  return <PersonasScreen />;
}
