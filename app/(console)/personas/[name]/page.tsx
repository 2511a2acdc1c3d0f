import type { ReactNode } from "react";
import { PersonaScreen } from "@/components/personas/persona-screen";

export const metadata = { title: "Persona" };

interface Props {
  params: Promise<{ name: string }>;
  searchParams: Promise<{ item?: string }>;
}

export default async function PersonaPage({ params, searchParams }: Props): Promise<ReactNode> {
  return <PersonaScreen name={decodeURIComponent((await params).name)} item={(await searchParams).item} />;
}
