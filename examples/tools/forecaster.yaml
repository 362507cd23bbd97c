name: forecaster
lobe: openai:MODEL # builtin:rules calls no custom tool
customTools:
  - server: weather # tools.json, beside this file, says how to start it
    tool: get-structured-content
    description: Gives the weather in a city.
    verification: rerun
    input:
      type: object
      properties:
        location: { type: string, enum: [New York, Chicago, Los Angeles] }
      required: [location]
    output:
      type: object
      properties:
        temperature: { type: number, minimum: -90, maximum: 60 }
      required: [temperature]
