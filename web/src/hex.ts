/** A 64-bit hash as the files and the tools spell it. */
export const hex = (hash: bigint): string => hash.toString(16).padStart(16, "0");
