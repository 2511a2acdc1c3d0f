import { notFound } from "next/navigation";

export default async function InboxPage({ params }: { params: Promise<{ id?: string[] }> }): Promise<null> {
  const { id = [] } = await params;
  return id.length > 1 ? notFound() : null;
}
