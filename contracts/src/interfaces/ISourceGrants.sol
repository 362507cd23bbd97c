// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title Who let which agent read what, for whom, for what purpose and until when
/// @dev It takes two. An agent's owner says whose source each source ID means, and only that source's
/// owner grants and revokes. So a stranger can add nothing to an agent.
interface ISourceGrants {
    /// @dev An expired grant can be renewed. A revoked one has ended for good.
    enum Status {
        Unknown,
        Live,
        Expired,
        Revoked
    }

    /// @notice What a run does when a read of the source fails.
    enum OnFailure {
        Stop,
        Continue
    }

    /// @param server The key that signs what the source returns. Each operator says where it is reached.
    /// @param expires The first second at which the grant is no longer live.
    /// @param freshness How many seconds old a reading may be when it is used.
    /// @param askers On whose requests the agent may read. With none, whoever may ask the agent.
    struct Terms {
        address server;
        uint40 expires;
        uint32 freshness;
        OnFailure onFailure;
        string purpose;
        address[] askers;
    }

    /// @notice What decides whether a grant's data may be shown, and to whom.
    struct State {
        uint256 agentId;
        Status status;
        address[] askers;
    }

    struct Grant {
        uint256 grantId;
        uint256 agentId;
        Status status;
        address owner;
        string sourceId;
        Terms terms;
    }

    event SourceAccepted(uint256 indexed agentId, address indexed owner, string sourceId);
    event Granted(uint256 indexed agentId, uint256 indexed grantId, address indexed owner, string sourceId, Terms terms);
    event Renewed(uint256 indexed agentId, uint256 indexed grantId, Terms terms);
    event Revoked(uint256 indexed agentId, uint256 indexed grantId);

    error InvalidSourceId(string sourceId);
    error SourceNotAccepted(uint256 agentId, string sourceId, address caller);
    error InvalidPurpose(uint256 length, uint256 max);
    error TooManyAskers(uint256 count, uint256 max);
    error ExpiryPassed(uint40 expires);
    error ServerRequired();
    error FreshnessRequired();
    error UnknownGrant(uint256 grantId);
    error NotSourceOwner(uint256 grantId, address caller);
    error AlreadyRevoked(uint256 grantId);

    /// @notice Says that, for the caller's agent, `sourceId` means the source of `owner`, or with zero nobody's.
    /// @dev An earlier owner's grant can then no longer be read or renewed. It still runs its course.
    function accept(uint256 agentId, string calldata sourceId, address owner) external;

    /// @notice Grants the caller's source to an agent, or renews the grant that it has on new terms.
    /// @dev The agent's owner needs no `accept` for a source ID that is free.
    /// @return grantId The same as before on a renewal. After a revocation, a new one.
    function grant(uint256 agentId, string calldata sourceId, Terms calldata terms) external returns (uint256 grantId);

    /// @notice Ends one of the caller's grants for good, whether it is live or has expired.
    function revoke(uint256 grantId) external;

    /// @notice The state of each grant. One that was never issued is `Unknown`.
    /// @dev A transfer of the agent revokes its grants, even if the NFT comes back.
    function statesOf(uint256[] calldata grantIds) external view returns (State[] memory);

    /// @notice Everything about a grant. One that was never issued is `Unknown`.
    function getGrant(uint256 grantId) external view returns (Grant memory);

    /// @notice The latest grant behind one of an agent's source IDs, or an `Unknown` one.
    function findGrant(uint256 agentId, string calldata sourceId) external view returns (Grant memory);

    /// @notice The latest grant behind each of an agent's source IDs, live or not.
    function grantsTo(uint256 agentId) external view returns (Grant[] memory);

    /// @notice The ID of every grant that `owner` has made, oldest first.
    function grantIdsBy(address owner) external view returns (uint256[] memory);

    /// @notice IDs run from 1 to this.
    function totalGrants() external view returns (uint256);
}
