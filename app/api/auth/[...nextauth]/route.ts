import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { currentApp } from "@/lib/server/app";
import { authOptions } from "@/lib/server/people/auth-options";

function handler(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  const app = currentApp();
  // Without it, next-auth sends people to port 3000.
  process.env.NEXTAUTH_URL = app.url;
  return NextAuth(request, context, authOptions(app));
}

export { handler as GET, handler as POST };
