// Zod compiles a schema with `eval` unless it is told not to before the schema is made.
import { z } from "zod";

z.config({ jitless: true });
