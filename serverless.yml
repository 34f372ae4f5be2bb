# The local server reads this file too: its routes, queues, tables, timeouts and CORS headers must stay literal values.
# lib/deploy/deployed.ts reads each setting back from the resource that it ends up in.
service: kmoves

provider:
  name: aws
  region: ${env:AWS_REGION, 'us-east-1'} # --region overrides it. `npm run deploy` also reads the profile's.
  runtime: nodejs24.x
  architecture: arm64
  memorySize: ${env:KMOVES_MEMORY_MB, 512} # Some new accounts allow no more than 512.
  timeout: 25 # The gateway gives up at 30 s.
  versionFunctions: false
  logRetentionInDays: 30
  environment:
    POWERTOOLS_SERVICE_NAME: ${self:service}-${sls:stage}
    POWERTOOLS_METRICS_NAMESPACE: kmoves
  logs:
    httpApi:
      # The gateway's own 500s show their cause nowhere else. The route is its template: a path may hold anything.
      format: >-
        {"requestId":"$context.requestId","time":"$context.requestTime","route":"$context.routeKey",
        "status":"$context.status","ms":"$context.responseLatency","gatewayError":"$context.error.message",
        "integrationError":"$context.integrationErrorMessage","authorizerError":"$context.authorizer.error"}
  httpApi:
    authorizers:
      keys:
        type: request
        functionName: authorizer
        identitySource: [$request.header.Authorization]
        enableSimpleResponses: true
        payloadVersion: "2.0"
        resultTtlInSeconds: 60

package:
  individually: true
  excludeDevDependencies: false # esbuild has bundled all that is needed.
  patterns: ["!**"]

custom:
  # Only the exact value `true` has no entry, and so no authorizer. lib/deploy/settings.ts allows no third value.
  authorizerIfPublicIs:
    "false": keys
  problemAuthorizer: ${self:custom.authorizerIfPublicIs.${env:KMOVES_PUBLIC, 'false'}, null}

  # CloudFormation keeps a route's authorizer if a template only leaves it out, so an open route must say NONE.
  authorizationIfPublicIs: { "true": NONE, "false": CUSTOM }
  problemRoute: &problemRoute
    Properties:
      AuthorizationType: ${self:custom.authorizationIfPublicIs.${env:KMOVES_PUBLIC, 'false'}}

  # The local server empties the outbox between two runs of this function.
  outboxWriter: coordinator

  batchEnvironment: &batchEnvironment
    BATCH_TABLE: { Ref: BatchTable }
    BUCKET: { Ref: Bucket }
    WORK_QUEUE: { Ref: WorkQueue }
    CONTROL_QUEUE: { Ref: ControlQueue }
  retentionDays: &retentionDays 30

  lambdaMayAssume: &lambdaMayAssume
    Version: "2012-10-17"
    Statement:
      - { Effect: Allow, Principal: { Service: lambda.amazonaws.com }, Action: "sts:AssumeRole" }
  writeLogs: &writeLogs
    Effect: Allow
    Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
    Resource:
      Fn::Sub: arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:/aws/lambda/${self:service}-${sls:stage}-*:*
  # Also makes a missing key a 404, where S3 would otherwise say 403.
  listBucket: &listBucket
    Effect: Allow
    Action: ["s3:ListBucket"]
    Resource: { "Fn::GetAtt": [Bucket, Arn] }
  useBatchFiles: &useBatchFiles
    Effect: Allow
    Action: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
    Resource: { "Fn::Sub": "${Bucket.Arn}/batches/*" }
  anyIsTooMany: &anyIsTooMany
    Period: 300
    EvaluationPeriods: 1
    Threshold: 0
    ComparisonOperator: GreaterThanThreshold
    TreatMissingData: notBreaching
    AlarmActions: [{ Ref: AlarmTopic }]

functions:
  dictionary-order:
    handler: build/functions/dictionary-order.handler
    package: { patterns: [build/functions/dictionary-order.cjs] }
    role: ProblemRole
    environment:
      CACHE_TABLE: { Ref: CacheTable }
    events:
      - httpApi:
          { method: POST, path: /v1/dictionary-order/solve, authorizer: "${self:custom.problemAuthorizer, null}" }
      - httpApi:
          { method: POST, path: /v1/dictionary-order/check, authorizer: "${self:custom.problemAuthorizer, null}" }
      - httpApi:
          { method: POST, path: /v1/dictionary-order/explain, authorizer: "${self:custom.problemAuthorizer, null}" }

  matchstick-number:
    handler: build/functions/matchstick-number.handler
    package: { patterns: [build/functions/matchstick-number.cjs] }
    role: ProblemRole
    environment:
      CACHE_TABLE: { Ref: CacheTable }
    events:
      - httpApi:
          { method: POST, path: /v1/matchstick-number/solve, authorizer: "${self:custom.problemAuthorizer, null}" }
      - httpApi:
          { method: POST, path: /v1/matchstick-number/check, authorizer: "${self:custom.problemAuthorizer, null}" }
      - httpApi:
          { method: POST, path: /v1/matchstick-number/explain, authorizer: "${self:custom.problemAuthorizer, null}" }

  site:
    handler: build/functions/site.handler
    package: { patterns: [build/functions/site.cjs] }
    role: LogsOnlyRole
    memorySize: 256
    events:
      - httpApi: { method: GET, path: / }
      - httpApi: { method: GET, path: /openapi.json }
      - httpApi: { method: GET, path: /v1/problems, authorizer: "${self:custom.problemAuthorizer, null}" }
      # ANY would also match a browser's preflight, which has no key. With no route for it, the gateway answers it.
      - httpApi: { method: GET, path: "/v1/{path+}", authorizer: keys }
      - httpApi: { method: HEAD, path: "/v1/{path+}", authorizer: keys }
      - httpApi: { method: POST, path: "/v1/{path+}", authorizer: keys }
      - httpApi: { method: PUT, path: "/v1/{path+}", authorizer: keys }
      - httpApi: { method: PATCH, path: "/v1/{path+}", authorizer: keys }
      - httpApi: { method: DELETE, path: "/v1/{path+}", authorizer: keys }

  authorizer:
    handler: build/functions/authorizer.handler
    package: { patterns: [build/functions/authorizer.cjs] }
    role: LogsOnlyRole
    memorySize: 256
    timeout: 5
    environment:
      KMOVES_KEY_DIGESTS: ${env:KMOVES_KEY_DIGESTS, ''}

  batches:
    handler: build/functions/batches.handler
    package: { patterns: [build/functions/batches.cjs] }
    role: BatchesRole
    environment:
      <<: *batchEnvironment
      RETENTION_DAYS: *retentionDays
    events:
      - httpApi: { method: POST, path: /v1/uploads, authorizer: keys }
      - httpApi: { method: POST, path: /v1/batches, authorizer: keys }
      - httpApi: { method: GET, path: /v1/batches, authorizer: keys }
      - httpApi: { method: GET, path: "/v1/batches/{id}", authorizer: keys }
      - httpApi: { method: DELETE, path: "/v1/batches/{id}", authorizer: keys }
      - httpApi: { method: GET, path: "/v1/batches/{id}/results", authorizer: keys }
      - httpApi: { method: POST, path: "/v1/batches/{id}/cancel", authorizer: keys }

  # The two queues are capped at 6 functions in all, which leaves room for the API in a new account's limit of 10.
  # Reserved concurrency would not deploy there.
  worker:
    handler: build/functions/worker.handler
    package: { patterns: [build/functions/worker.cjs] }
    role: WorkerRole
    timeout: 60
    environment:
      <<: *batchEnvironment
      CACHE_TABLE: { Ref: CacheTable }
    events:
      - sqs:
          arn: { "Fn::GetAtt": [WorkQueue, Arn] }
          batchSize: 1
          maximumConcurrency: 4
          functionResponseType: ReportBatchItemFailures

  coordinator:
    handler: build/functions/coordinator.handler
    package: { patterns: [build/functions/coordinator.cjs] }
    role: CoordinatorRole
    timeout: 900
    environment:
      <<: *batchEnvironment
      INBOX_TABLE: { Ref: InboxTable }
    events:
      - sqs:
          arn: { "Fn::GetAtt": [ControlQueue, Arn] }
          batchSize: 1
          maximumConcurrency: 2
          functionResponseType: ReportBatchItemFailures

  schedule:
    handler: build/functions/schedule.handler
    package: { patterns: [build/functions/schedule.cjs] }
    role: ScheduleRole
    timeout: 240
    environment:
      <<: *batchEnvironment
      INBOX_TABLE: { Ref: InboxTable }
      RETENTION_DAYS: *retentionDays
      KMOVES_INBOX_OPTIONS: ${env:KMOVES_INBOX_OPTIONS, ''}
    events:
      - schedule: ${env:KMOVES_SCHEDULE, 'rate(5 minutes)'}

resources:
  extensions:
    HttpApi:
      Properties:
        # A configuration that is left out may be kept too. So with no origins it names one that cannot exist.
        CorsConfiguration:
          AllowOrigins: { "Fn::Split": [",", "${env:KMOVES_ORIGINS, 'https://none.invalid'}"] }
          AllowMethods: [GET, POST, PUT, DELETE]
          AllowHeaders: [authorization, content-type, idempotency-key]
          ExposeHeaders: [allow, location, kmoves-cache, kmoves-key, kmoves-request-id]
          MaxAge: 600
    HttpApiRouteGet: { Properties: { AuthorizationType: NONE } }
    HttpApiRouteGetOpenapijson: { Properties: { AuthorizationType: NONE } }
    HttpApiRouteGetV1Problems: *problemRoute
    HttpApiRoutePostV1DictionaryDashorderSolve: *problemRoute
    HttpApiRoutePostV1DictionaryDashorderCheck: *problemRoute
    HttpApiRoutePostV1DictionaryDashorderExplain: *problemRoute
    HttpApiRoutePostV1MatchstickDashnumberSolve: *problemRoute
    HttpApiRoutePostV1MatchstickDashnumberCheck: *problemRoute
    HttpApiRoutePostV1MatchstickDashnumberExplain: *problemRoute
    HttpApiStage:
      Properties:
        DefaultRouteSettings: { ThrottlingRateLimit: 100, ThrottlingBurstLimit: 200 }

  Outputs:
    BucketName:
      Value: { Ref: Bucket }
    AlarmTopicArn:
      Value: { Ref: AlarmTopic }

  Resources:
    CacheTable:
      Type: AWS::DynamoDB::Table
      Properties:
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions: [{ AttributeName: key, AttributeType: S }]
        KeySchema: [{ AttributeName: key, KeyType: HASH }]
        TimeToLiveSpecification: { AttributeName: expiresAt, Enabled: true }

    BatchTable:
      Type: AWS::DynamoDB::Table
      Properties:
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions:
          - { AttributeName: id, AttributeType: S }
          - { AttributeName: owner, AttributeType: S }
          - { AttributeName: order, AttributeType: S }
          - { AttributeName: unclosed, AttributeType: S }
        KeySchema: [{ AttributeName: id, KeyType: HASH }]
        GlobalSecondaryIndexes:
          - IndexName: byOwner
            KeySchema: [{ AttributeName: owner, KeyType: HASH }, { AttributeName: order, KeyType: RANGE }]
            Projection: { ProjectionType: ALL }
          - IndexName: unclosed
            KeySchema: [{ AttributeName: unclosed, KeyType: HASH }, { AttributeName: order, KeyType: RANGE }]
            Projection: { ProjectionType: KEYS_ONLY }
        TimeToLiveSpecification: { AttributeName: expiresAt, Enabled: true }

    # No TTL: a file that outlives its batch must not be run again.
    InboxTable:
      Type: AWS::DynamoDB::Table
      Properties:
        BillingMode: PAY_PER_REQUEST
        AttributeDefinitions: [{ AttributeName: name, AttributeType: S }]
        KeySchema: [{ AttributeName: name, KeyType: HASH }]

    # Kept when the stack is removed, as the inbox and outbox are the users' own files.
    Bucket:
      Type: AWS::S3::Bucket
      DeletionPolicy: RetainExceptOnCreate
      UpdateReplacePolicy: Retain
      Properties:
        # SSE-S3 keeps a single PUT's ETag a hash of the content, which the inbox and Idempotency-Key rely on.
        BucketEncryption:
          ServerSideEncryptionConfiguration: [{ ServerSideEncryptionByDefault: { SSEAlgorithm: AES256 } }]
        PublicAccessBlockConfiguration:
          BlockPublicAcls: true
          BlockPublicPolicy: true
          IgnorePublicAcls: true
          RestrictPublicBuckets: true
        LifecycleConfiguration:
          Rules:
            - { Id: batches, Status: Enabled, Prefix: batches/, ExpirationInDays: *retentionDays }
            - { Id: uploads, Status: Enabled, Prefix: uploads/, ExpirationInDays: *retentionDays }
            - { Id: parts, Status: Enabled, AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 } }
        # It is the signed URL that grants access, never the origin, which a browser hides after the API's redirect.
        CorsConfiguration:
          CorsRules: [{ AllowedOrigins: ["*"], AllowedMethods: [GET, PUT], AllowedHeaders: ["*"] }]

    BucketPolicy:
      Type: AWS::S3::BucketPolicy
      Properties:
        Bucket: { Ref: Bucket }
        PolicyDocument:
          Version: "2012-10-17"
          Statement:
            - Effect: Deny
              Principal: "*"
              Action: "s3:*"
              Resource: [{ "Fn::GetAtt": [Bucket, Arn] }, { "Fn::Sub": "${Bucket.Arn}/*" }]
              Condition: { Bool: { "aws:SecureTransport": "false" } }

    DeadLetterQueue:
      Type: AWS::SQS::Queue
      Properties:
        SqsManagedSseEnabled: true
        MessageRetentionPeriod: 1209600

    # Each visibility timeout is six times its function's. A batch fails a step after 5 attempts of its own
    # counting, so only a message that could not even be counted becomes a dead letter.
    WorkQueue:
      Type: AWS::SQS::Queue
      Properties:
        SqsManagedSseEnabled: true
        VisibilityTimeout: 360
        RedrivePolicy: &toDeadLetters
          deadLetterTargetArn: { "Fn::GetAtt": [DeadLetterQueue, Arn] }
          maxReceiveCount: 8

    ControlQueue:
      Type: AWS::SQS::Queue
      Properties:
        SqsManagedSseEnabled: true
        VisibilityTimeout: 5400
        RedrivePolicy: *toDeadLetters

    LogsOnlyRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *lambdaMayAssume
        Policies:
          - PolicyName: own
            PolicyDocument:
              Version: "2012-10-17"
              Statement: [*writeLogs]

    ProblemRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *lambdaMayAssume
        Policies:
          - PolicyName: own
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - *writeLogs
                - Effect: Allow
                  Action: ["dynamodb:GetItem", "dynamodb:PutItem"]
                  Resource: { "Fn::GetAtt": [CacheTable, Arn] }

    BatchesRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *lambdaMayAssume
        Policies:
          - PolicyName: own
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - *writeLogs
                - *listBucket
                - *useBatchFiles
                - Effect: Allow
                  Action: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
                  Resource: { "Fn::Sub": "${Bucket.Arn}/uploads/*" }
                - &readInbox
                  Effect: Allow
                  Action: ["s3:GetObject"]
                  Resource: { "Fn::Sub": "${Bucket.Arn}/inbox/*" }
                - Effect: Allow
                  Action: ["dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:UpdateItem", "dynamodb:DeleteItem"]
                  Resource: { "Fn::GetAtt": [BatchTable, Arn] }
                - Effect: Allow
                  Action: ["dynamodb:Query"]
                  Resource: { "Fn::Sub": "${BatchTable.Arn}/index/byOwner" }
                - Effect: Allow
                  Action: ["sqs:SendMessage"]
                  Resource: { "Fn::GetAtt": [ControlQueue, Arn] }

    WorkerRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *lambdaMayAssume
        Policies:
          - PolicyName: own
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - *writeLogs
                - *listBucket
                - *useBatchFiles
                - Effect: Allow
                  Action: ["dynamodb:GetItem", "dynamodb:UpdateItem"]
                  Resource: { "Fn::GetAtt": [BatchTable, Arn] }
                - Effect: Allow
                  Action: ["dynamodb:BatchGetItem", "dynamodb:BatchWriteItem"]
                  Resource: { "Fn::GetAtt": [CacheTable, Arn] }
                - Effect: Allow
                  Action:
                    ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes", "sqs:ChangeMessageVisibility"]
                  Resource: { "Fn::GetAtt": [WorkQueue, Arn] }
                - Effect: Allow
                  Action: ["sqs:SendMessage"]
                  Resource: { "Fn::GetAtt": [ControlQueue, Arn] }

    CoordinatorRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *lambdaMayAssume
        Policies:
          - PolicyName: own
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - *writeLogs
                - *listBucket
                - *useBatchFiles
                - Effect: Allow
                  Action: ["s3:GetObject"]
                  Resource: [{ "Fn::Sub": "${Bucket.Arn}/uploads/*" }, { "Fn::Sub": "${Bucket.Arn}/inbox/*" }]
                - Effect: Allow
                  Action: ["s3:GetObject", "s3:PutObject", "s3:DeleteObject"]
                  Resource: { "Fn::Sub": "${Bucket.Arn}/outbox/*" }
                - Effect: Allow
                  Action: ["dynamodb:GetItem", "dynamodb:UpdateItem"]
                  Resource: [{ "Fn::GetAtt": [BatchTable, Arn] }, { "Fn::GetAtt": [InboxTable, Arn] }]
                - Effect: Allow
                  Action:
                    ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes", "sqs:ChangeMessageVisibility"]
                  Resource: { "Fn::GetAtt": [ControlQueue, Arn] }
                - &sendTasks
                  Effect: Allow
                  Action: ["sqs:SendMessage"]
                  Resource: [{ "Fn::GetAtt": [WorkQueue, Arn] }, { "Fn::GetAtt": [ControlQueue, Arn] }]

    ScheduleRole:
      Type: AWS::IAM::Role
      Properties:
        AssumeRolePolicyDocument: *lambdaMayAssume
        Policies:
          - PolicyName: own
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - *writeLogs
                - *listBucket
                - *sendTasks
                - *readInbox
                - Effect: Allow
                  Action: ["dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:UpdateItem"]
                  Resource: { "Fn::GetAtt": [BatchTable, Arn] }
                - Effect: Allow
                  Action: ["dynamodb:Query"]
                  Resource: { "Fn::Sub": "${BatchTable.Arn}/index/unclosed" }
                - Effect: Allow
                  Action: ["dynamodb:BatchGetItem", "dynamodb:UpdateItem"]
                  Resource: { "Fn::GetAtt": [InboxTable, Arn] }

    AlarmTopic:
      Type: AWS::SNS::Topic

    DeadLettersAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *anyIsTooMany
        AlarmDescription: A batch's message could not be handled. See docs/deploying.md.
        Namespace: AWS/SQS
        MetricName: ApproximateNumberOfMessagesVisible
        Statistic: Maximum
        Dimensions: [{ Name: QueueName, Value: { "Fn::GetAtt": [DeadLetterQueue, QueueName] } }]

    ApiErrorsAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *anyIsTooMany
        AlarmDescription: The API answered with a 5xx. See docs/deploying.md.
        Namespace: AWS/ApiGateway
        MetricName: 5xx
        Statistic: Sum
        Dimensions: [{ Name: ApiId, Value: { Ref: HttpApi } }]

    LoggedErrorsAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: &ownMetric
          <<: *anyIsTooMany
          Namespace: kmoves
          Statistic: Sum
          Dimensions: [{ Name: service, Value: "${self:service}-${sls:stage}" }]
        AlarmDescription: A function logged an error. See docs/deploying.md.
        MetricName: errors

    InboxFailuresAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *ownMetric
        AlarmDescription: A file in the inbox could not be graded. See docs/deploying.md.
        MetricName: inbox_failures

    # A function that times out or runs out of memory logs nothing of its own.
    WorkerCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: &crashes
          <<: *anyIsTooMany
          AlarmDescription: A batch function crashed or timed out. See docs/deploying.md.
          Namespace: AWS/Lambda
          MetricName: Errors
          Statistic: Sum
        Dimensions: [{ Name: FunctionName, Value: { Ref: WorkerLambdaFunction } }]

    CoordinatorCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *crashes
        Dimensions: [{ Name: FunctionName, Value: { Ref: CoordinatorLambdaFunction } }]

    ScheduleCrashesAlarm:
      Type: AWS::CloudWatch::Alarm
      Properties:
        <<: *crashes
        Dimensions: [{ Name: FunctionName, Value: { Ref: ScheduleLambdaFunction } }]
