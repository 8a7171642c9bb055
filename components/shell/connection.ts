import { useRouter } from "next/navigation.js";

// How a page reaches its server. A static site has none, and builds with lib/export/browser/connection.ts instead.

/** Shows another state of the page, and keeps the reader's place in it. */
export function useShow(): (address: string) => void {
  const router = useRouter();
  return (address) => router.push(address, { scroll: false });
}

export const askApi = (address: string): Promise<Response> => fetch(address);
