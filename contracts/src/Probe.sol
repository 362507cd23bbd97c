// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Proxy} from "@openzeppelin/contracts/proxy/Proxy.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {LowLevelCall} from "@openzeppelin/contracts/utils/LowLevelCall.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {IERC6551Executable} from "erc6551/interfaces/IERC6551Executable.sol";
import {Execution} from "./decisions/Execution.sol";
import {FunderProbe} from "./FunderProbe.sol";
import {IAgentRegistry} from "./interfaces/IAgentRegistry.sol";
import {Action} from "./interfaces/Types.sol";
import {Balances} from "./libraries/Balances.sol";
import {Payloads} from "./libraries/Payloads.sol";

/// @title Stands in for `Decisions` in a simulation, so that one call can read, act and read again
/// @notice Never deployed. A state override puts it at the address that accounts obey, and puts the code of
/// `Decisions` at `DISPLACED`, where a target that calls `Decisions` still reaches it.
contract Probe is Proxy, ReentrancyGuardTransient {
    struct Reading {
        bool readable;
        uint256 amount;
    }

    /// @dev `environment` is a digest of the block as the RPC presented it. RPCs differ in that.
    struct Report {
        bytes32 environment;
        bool wasDeployed;
        bool success;
        bytes revertData;
        Reading[] before;
        Reading[] later;
    }

    address private constant DISPLACED = address(uint160(uint56(bytes7("Quorate"))));

    // Gas is fixed, so that a result does not depend on how much an RPC is willing to give.
    uint256 private constant ACTION_GAS = 8_000_000;
    uint256 private constant READINGS_GAS = 2_500_000;
    uint256 private constant SPARE_GAS = 1_500_000;
    // An action of one to three times this length may be a run of 85 to 200 lines, and gets most of the readings' gas.
    uint256 private constant LONG_ACTION_BYTES = 8192;
    uint256 private constant LONG_ACTION_GAS = 14_500_000;
    uint256 private constant LONG_READINGS_GAS = 750_000;
    uint256 private constant MAX_REVERT_BYTES = 4096;

    /// @notice Marks where the action's logs begin, and shows that the RPC reports logs at all.
    event Started();

    error NotEnoughGas(uint256 available);
    error NotSelf(address caller);

    /// @notice Runs `action` from the agent's account, and reads its balance of each asset before and after.
    function probe(IAgentRegistry registry, uint256 agentId, Action calldata action, address[] calldata assets)
        external
        nonReentrant
        returns (Report memory)
    {
        _requireGas(action);
        return _probe(registry, agentId, action, assets);
    }

    /// @notice `probe` for a run under a mandate, as it would go once its funder had approved it.
    /// @param funder Where a state override has put `FunderProbe`.
    function probeApproved(
        IAgentRegistry registry,
        uint256 agentId,
        Action calldata action,
        address[] calldata assets,
        FunderProbe funder
    ) external nonReentrant returns (Report memory) {
        _requireGas(action);
        // If the funder cannot approve, the action fails and says why.
        _try(address(funder), abi.encodeCall(funder.approveAsFunder, (action)), LONG_READINGS_GAS);
        return _probe(registry, agentId, action, assets);
    }

    /// @notice The steps of `Execution._callAndRequireEffect`, in a frame that can revert on its own.
    function act(address account, Action calldata action) external {
        require(msg.sender == address(this), NotSelf(msg.sender));
        address target = action.target;
        address sender = Payloads.senderOf(action, account);
        uint256 before = sender == address(0) ? 0 : Balances.read(target, sender);

        if (action.allowance != 0) _approve(account, action, action.allowance);
        IERC6551Executable(account).execute(target, action.value, action.data, 0);
        if (action.allowance != 0) _approve(account, action, 0);

        if (sender != address(0)) {
            require(Balances.read(target, sender) < before, Execution.NothingMoved(target));
        } else if (action.value == 0 && action.data.length != 0) {
            require(target.code.length != 0, Execution.TargetHasNoCode(target));
        }
    }

    /// @notice A balance as `Execution` reads it, in a frame that can revert on its own.
    function read(address asset, address holder) external view returns (uint256) {
        return Balances.read(asset, holder);
    }

    function _implementation() internal pure override returns (address) {
        return DISPLACED;
    }

    function _probe(IAgentRegistry registry, uint256 agentId, Action calldata action, address[] calldata assets)
        private
        returns (Report memory report)
    {
        report.environment = _environment();
        address account = registry.accountOf(agentId);
        report.wasDeployed = account.code.length != 0;
        if (!report.wasDeployed) registry.deployAccount(agentId);

        (uint256 actionGas, uint256 readingsGas) =
            _isLong(action) ? (LONG_ACTION_GAS, LONG_READINGS_GAS) : (ACTION_GAS, READINGS_GAS);
        report.before = _readAll(assets, account, readingsGas);
        emit Started();
        bytes memory input = abi.encodeCall(this.act, (account, action));
        (report.success, report.revertData) = _try(address(this), input, actionGas);
        report.later = _readAll(assets, account, readingsGas);
    }

    function _approve(address account, Action calldata action, uint256 amount) private {
        address token = action.allowanceToken;
        bytes memory result =
            IERC6551Executable(account).execute(token, 0, abi.encodeCall(IERC20.approve, (action.target, amount)), 0);
        bool approved = result.length == 0 ? token.code.length != 0 : abi.decode(result, (bool));
        require(approved, Execution.AllowanceFailed(token));
    }

    /// @dev In assembly because Solidity would copy revert data of any length.
    function _try(address target, bytes memory input, uint256 limit)
        private
        returns (bool success, bytes memory revertData)
    {
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            success := call(limit, target, 0, add(input, 32), mload(input), 0, 0)
        }
        revertData = new bytes(Math.min(LowLevelCall.returnDataSize(), MAX_REVERT_BYTES));
        // solhint-disable-next-line no-inline-assembly
        assembly ("memory-safe") {
            returndatacopy(add(revertData, 32), 0, mload(revertData))
        }
    }

    function _readAll(address[] calldata assets, address holder, uint256 limit)
        private
        view
        returns (Reading[] memory readings)
    {
        readings = new Reading[](assets.length);
        for (uint256 i; i < assets.length; ++i) {
            try this.read{gas: limit / assets.length}(assets[i], holder) returns (uint256 amount) {
                readings[i] = Reading(true, amount);
            } catch {
                readings[i] = Reading(false, 0);
            }
        }
    }

    function _requireGas(Action calldata action) private view {
        uint256 needed =
            _isLong(action) ? LONG_ACTION_GAS + LONG_READINGS_GAS : ACTION_GAS + 2 * READINGS_GAS + SPARE_GAS;
        require(gasleft() > needed, NotEnoughGas(gasleft()));
    }

    function _environment() private view returns (bytes32) {
        return keccak256(
            abi.encode(
                block.number,
                block.timestamp,
                block.basefee,
                block.prevrandao,
                block.coinbase,
                block.gaslimit,
                blockhash(block.number - 1),
                tx.gasprice
            )
        );
    }

    function _isLong(Action calldata action) private pure returns (bool) {
        return action.data.length > LONG_ACTION_BYTES && action.data.length < 3 * LONG_ACTION_BYTES;
    }
}
