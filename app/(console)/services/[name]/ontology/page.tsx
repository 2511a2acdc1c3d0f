import type { ReactNode } from "react";
import { OntologyScreen } from "@/components/ontology/ontology-screen";

export const metadata = { title: "Ontology" };

export default async function OntologyPage({ params }: { params: Promise<{ name: string }> }): Promise<ReactNode> {
  return <OntologyScreen service={decodeURIComponent((await params).name)} />;
}
