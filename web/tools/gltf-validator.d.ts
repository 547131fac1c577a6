// The part of the glTF validator that tests/model/validator uses. It ships no types.
declare module "gltf-validator" {
  interface Issue {
    severity: number;
    pointer: string;
    code: string;
    message: string;
  }
  export function validateBytes(bytes: Uint8Array): Promise<{ issues: { messages: Issue[] } }>;
}
