import type { ReactNode } from "react";

/** What a panel says when it has nothing to show. */
export function Empty({ children }: { children: ReactNode }) {
  return <div className="empty">{children}</div>;
}
