import type { Metadata } from "next";
import type { ReactNode } from "react";

export const metadata: Metadata = { title: "Sunlark concierge" };

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en-GB">
      <body>
        <header>
          <a href="https://www.sunlark.example/account">Sunlark Holidays</a>
        </header>
        {children}
      </body>
    </html>
  );
}
