"use client";

import { useEffect } from "react";
import { goToSignIn } from "@/lib/queries/session";

/** In the browser, because a layout on the server does not know which address to come back to. */
export function ToSignIn(): null {
  useEffect(goToSignIn, []);
  return null;
}
